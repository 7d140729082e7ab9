//! Who may ask. Listening on loopback keeps other computers out, but not other sites in the user's own browser.
//!
//! Such a site can send a request, which then carries its `Origin`. Or it can point its own name at this computer, to
//! pass for the page itself, and then that name is the `Host`.

use oxhttp::model::{
    HeaderMap,
    header::{HOST, ORIGIN},
};

const NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
/// Browsers leave this port out of an address.
const HTTP_PORT: u16 = 80;

/// Whether a request is addressed to this server, and comes from its own page or from no page.
pub fn admits(headers: &HeaderMap, port: u16) -> bool {
    let values = |name| headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_own_host(host, port));
    headers.contains_key(HOST) && values(HOST).all(|host| is_own_host(host, port)) && values(ORIGIN).all(is_own_origin)
}

fn is_own_host(host: &str, port: u16) -> bool {
    let (name, named_port) = host.split_once(':').map_or((host, Ok(HTTP_PORT)), |(name, port)| (name, port.parse()));
    named_port == Ok(port) && NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
