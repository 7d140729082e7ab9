//! HTTP: the socket, and what all requests and responses have in common. It knows nothing of maps.

use super::{
    guard,
    reply::{Content, JSON, Refusal, Reply},
};
use anyhow::{Context, Result};
use oxhttp::{
    Server,
    model::{Body, HeaderValue, Method, Request, Response, StatusCode, header::CONTENT_TYPE},
};
use std::{
    io::{self, Read},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    time::Duration,
};

const USUAL_PORT: u16 = 4747;
const ANY_PORT: u16 = 0;
/// In bytes. The longest that the page sends is a list of all its movers.
const LONGEST_REQUEST: u64 = 1 << 16;
/// A connection that sends or takes nothing for this long is closed.
const TIME_OUT: Duration = Duration::from_secs(10);
/// Each has a thread. A browser opens six at most, and any more than this wait until one is closed.
const MOST_CONNECTIONS: usize = 32;

/// The page loads nothing from elsewhere, and no other page can frame it or embed what it loads.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// What is served. Each connection has a thread of its own, and all of them share this.
pub trait Site: Clone + Send + Sync + 'static {
    fn get(&self, path: &str, query: &str) -> Reply;
    fn post(&self, path: &str, query: &str, json: &[u8]) -> Reply;
}

/// Starts to serve, on other threads, and says where.
pub fn spawn(port: Option<u16>, site: impl Site) -> Result<SocketAddr> {
    match port {
        Some(port) => listen(port, site).with_context(|| format!("cannot listen on port {port}")),
        None => listen(USUAL_PORT, site.clone()).or_else(|_| listen(ANY_PORT, site)).context("cannot listen"),
    }
}

fn listen(port: u16, site: impl Site) -> io::Result<SocketAddr> {
    // The server does not say which port it got, so a socket that is closed at once finds one.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
    let server = Server::new(move |request| response(answer(request, address.port(), &site)));
    server.with_global_timeout(TIME_OUT).with_max_concurrent_connections(MOST_CONNECTIONS).bind(address).spawn()?;
    Ok(address)
}

fn answer(request: &mut Request<Body>, port: u16, site: &impl Site) -> Reply {
    if !guard::admits(request.headers(), port) {
        return Err(Refusal(StatusCode::FORBIDDEN, format!("the viewer answers only at http://127.0.0.1:{port}/")));
    }
    let uri = request.uri().clone();
    let (path, query) = (uri.path(), uri.query().unwrap_or_default());
    match *request.method() {
        Method::GET => site.get(path, query),
        Method::POST => site.post(path, query, &json_body(request)?),
        _ => Err(Refusal(StatusCode::METHOD_NOT_ALLOWED, "the viewer takes GET and POST".into())),
    }
}

/// A form on another site cannot claim this media type.
fn json_body(request: &mut Request<Body>) -> Result<Vec<u8>, Refusal> {
    if request.headers().get(CONTENT_TYPE).is_none_or(|media_type| media_type != JSON) {
        return Err(Refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, format!("the request must be {JSON}")));
    }
    let mut body = Vec::new();
    match request.body_mut().take(LONGEST_REQUEST + 1).read_to_end(&mut body) {
        Ok(length) if length as u64 <= LONGEST_REQUEST => Ok(body),
        Ok(_) => Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, "the request is too long".into())),
        Err(error) => Err(Refusal(StatusCode::BAD_REQUEST, error.to_string())),
    }
}

fn response(reply: Reply) -> Response<Body> {
    let (status, content) = match reply {
        Ok(content) => (StatusCode::OK, content),
        Err(Refusal(status, why)) => (status, Content { media_type: "text/plain; charset=utf-8", bytes: why.into() }),
    };
    let mut response = Response::new(Body::from(content.bytes));
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", content.media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
