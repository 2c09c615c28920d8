//! A real Podman service that shares no image, container or socket with the machine's own.

use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::process::{Process, run, try_run};

const IMAGE: &str = "localhost/skerry-busybox";

/// Stops at once when asked. It and the service end by themselves if a killed test leaves them behind.
const IDLE: &str = "trap 'exit 0' TERM; busybox sleep 1800 & wait";
const SERVICE_IDLE_SECS: &str = "1800";

pub struct Podman {
    _service: Process,
    folder: TempDir,
}

impl Podman {
    /// With a busybox image and no containers.
    pub fn start() -> Self {
        // Podman refuses a run folder whose path is longer than 50 bytes, which TMPDIR's may be.
        let folder = TempDir::with_prefix_in("podman-", "/tmp").expect("a scratch folder is made");
        let archive = folder.path().join("image.tar");
        run(Command::new("tar").arg("-chf").arg(&archive).args(["-C", "/", "bin/busybox"]));
        run(command(folder.path()).arg("import").arg(&archive).arg(IMAGE));

        let socket = folder.path().join("api.sock");
        let mut serve = command(folder.path());
        serve.args([
            "system",
            "service",
            "--time",
            SERVICE_IDLE_SECS,
            &format!("unix://{}", socket.display()),
        ]);
        let mut service = Process::start(&mut serve, Stdio::null());
        service.wait_until(|| UnixStream::connect(&socket).is_ok());
        Self { _service: service, folder }
    }

    pub fn docker_host(&self) -> String {
        format!("unix://{}/api.sock", self.folder.path().display())
    }

    /// Starts a container that logs "NAME is ready" and stays up.
    pub fn run(&self, name: &str) {
        self.run_script(name, &format!("echo '{name} is ready'"));
    }

    /// Starts a container that runs a shell script, then stays up unless the script exits.
    pub fn run_script(&self, name: &str, script: &str) {
        run(command(self.folder.path())
            .args(["run", "--detach", "--pull", "never", "--network", "none", "--log-driver", "k8s-file"])
            .args(["--ulimit", "nofile=1024:1024", "--ulimit", "nproc=1024:1024", "--name", name])
            .args([IMAGE, "/bin/busybox", "sh", "-c", &format!("{script}\n{IDLE}")]));
    }

    pub fn stop(&self, name: &str) {
        self.podman(&["stop", name]);
    }

    pub fn is_running(&self, name: &str) -> bool {
        self.podman(&["inspect", "--format", "{{.State.Running}}", name]) == "true"
    }

    /// Differs after every real restart.
    pub fn started_at(&self, name: &str) -> String {
        self.podman(&["inspect", "--format", "{{.State.StartedAt}}", name])
    }

    /// Runs any Podman command on this private state, and returns what it printed.
    pub fn podman(&self, args: &[&str]) -> String {
        run(command(self.folder.path()).args(args))
    }
}

impl Drop for Podman {
    fn drop(&mut self) {
        if let Err(why) = try_run(command(self.folder.path()).args(["rm", "--all", "--force", "--time", "0"]))
        {
            eprintln!("{why}");
        }
    }
}

fn command(folder: &Path) -> Command {
    let mut podman = Command::new("podman");
    podman.env_remove("CONTAINER_HOST").env_remove("CONTAINER_CONNECTION");
    for (flag, part) in [("--root", "root"), ("--runroot", "run"), ("--tmpdir", "tmp")] {
        podman.arg(flag).arg(folder.join(part));
    }
    // These need no systemd and no overlay mounts, and runc, unlike crun, accepts hybrid cgroups.
    podman.args(["--storage-driver", "vfs", "--cgroup-manager", "cgroupfs"]);
    podman.args(["--events-backend", "file", "--runtime", "runc"]);
    podman
}
