//! Serves a listening socket. It holds only so many connections, and none that asks nothing, so that
//! idle ones can use up neither the app's file handles nor the seats.

use std::{pin::pin, sync::Arc, time::Duration};

use axum::{Router, serve::Listener};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::Semaphore};
use tokio_util::sync::CancellationToken;

const MOST_CONNECTIONS: usize = 512;
/// For a request's head, from the connection's start or its last reply.
const HEAD_DEADLINE: Duration = Duration::from_secs(30);

/// Returns at `stop`, after which each connection ends with its reply. axum's own loop can set no deadline.
pub(crate) async fn serve(mut listener: TcpListener, routes: Router, stop: CancellationToken) {
    let (seats, routes) = (Arc::new(Semaphore::new(MOST_CONNECTIONS)), routes.with_state(()));
    while let Some((stream, _)) = stop.run_until_cancelled(Listener::accept(&mut listener)).await {
        let Ok(seat) = seats.clone().try_acquire_owned() else { continue };
        // Otherwise each event waits for the one before it to be acknowledged.
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_DEADLINE)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        let stop = stop.clone();
        tokio::spawn(async move {
            let (_seat, mut connection) = (seat, pin!(connection));
            if stop.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        });
    }
}
