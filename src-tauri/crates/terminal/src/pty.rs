//! One pseudo-terminal, and the one program that runs in it.

use std::{
    io::{self, Read, Write},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use parking_lot::Mutex;
use portable_pty::{CommandBuilder, MasterPty, PtySize, SlavePty, native_pty_system};
use tokio::{
    sync::{Notify, oneshot},
    time::timeout,
};
use tokio_util::sync::CancellationToken;

use crate::{Launch, Output};

/// A program may ask its terminal questions as it starts, and give up soon on the answers.
const WAIT_FOR_A_SCREEN: Duration = Duration::from_secs(5);
const WAIT_FOR_LAST_OUTPUT: Duration = Duration::from_secs(2);
const MOST_WAITING_INPUTS: usize = 64;

pub struct Pty {
    master: Mutex<Box<dyn MasterPty + Send>>,
    slave: Mutex<Option<Box<dyn SlavePty + Send>>>,
    input: mpsc::SyncSender<Vec<u8>>,
    sized: Notify,
    hang_up: CancellationToken,
}

impl Pty {
    pub fn open() -> io::Result<Self> {
        let pair = native_pty_system().openpty(PtySize::default()).map_err(io::Error::other)?;
        let mut writer = pair.master.take_writer().map_err(io::Error::other)?;
        let (input, typed) = mpsc::sync_channel::<Vec<u8>>(MOST_WAITING_INPUTS);
        // A write blocks for as long as the program does not read.
        thread::Builder::new().spawn(move || typed.iter().try_for_each(|bytes| writer.write_all(&bytes)))?;
        Ok(Self {
            master: Mutex::new(pair.master),
            slave: Mutex::new(Some(pair.slave)),
            input,
            sized: Notify::new(),
            hang_up: CancellationToken::new(),
        })
    }

    /// Starts the program once a screen has given its size, and returns its exit code when all that
    /// it printed is in `output`. `None` if it was hung up on before it started.
    pub async fn run(&self, launch: Launch, output: Arc<Output>) -> io::Result<Option<i32>> {
        let sized = timeout(WAIT_FOR_A_SCREEN, self.sized.notified());
        if self.hang_up.run_until_cancelled(sized).await.is_none() {
            return Ok(None);
        }
        let drained = self.copy_to(output.clone())?;
        let slave = self.slave.lock().take().ok_or_else(|| io::Error::other("it has run already"))?;
        let mut child = slave.spawn_command(command(launch)).map_err(io::Error::other)?;
        // The output ends only when nobody holds this end.
        drop(slave);

        let mut signaller = child.clone_killer();
        let mut exit = in_thread(move || child.wait())?;
        let status = match self.hang_up.run_until_cancelled(&mut exit).await {
            Some(status) => status,
            None => {
                // This is SIGHUP, and fails only if the program has just ended.
                let _ = signaller.kill();
                exit.await
            }
        };
        output.detach();
        let _ = timeout(WAIT_FOR_LAST_OUTPUT, drained).await;
        let status = status.map_err(io::Error::other)??;
        Ok(status.signal().is_none().then(|| status.exit_code().cast_signed()))
    }

    /// False if too much is waiting for a program that does not read.
    pub fn type_in(&self, bytes: Vec<u8>) -> bool {
        self.input.try_send(bytes).is_ok()
    }

    pub fn resize(&self, columns: u16, rows: u16) -> io::Result<()> {
        let size = PtySize { cols: columns.max(1), rows: rows.max(1), ..PtySize::default() };
        self.master.lock().resize(size).map_err(io::Error::other)?;
        self.sized.notify_one();
        Ok(())
    }

    pub fn hang_up(&self) {
        self.hang_up.cancel();
    }

    fn copy_to(&self, output: Arc<Output>) -> io::Result<oneshot::Receiver<()>> {
        let mut reader = self.master.lock().try_clone_reader().map_err(io::Error::other)?;
        in_thread(move || {
            let mut buffer = [0; 16 * 1024];
            loop {
                match reader.read(&mut buffer) {
                    Ok(length @ 1..) => output.print(&buffer[..length]),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => return,
                }
            }
        })
    }
}

fn command(launch: Launch) -> CommandBuilder {
    let mut command = CommandBuilder::new(launch.program);
    command.args(launch.args);
    command.cwd(launch.folder);
    command.env_clear();
    for (name, value) in launch.environment {
        command.env(name, value);
    }
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command
}

/// Not on the runtime's pool, whose shutdown would wait for the program.
fn in_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<oneshot::Receiver<T>> {
    let (sender, result) = oneshot::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    Ok(result)
}
