//! The viewer's server: whom it answers, and what it gives away. `viewer/tests` drives the page.

use crate::support::{Folder, YARD};
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    process::{Child, Stdio},
    time::Duration,
};

const JSON: &str = "Content-Type: application/json";
const PNG: &[u8] = include_bytes!("../../../../data/tilesets/ground.png");

struct Viewer {
    process: Child,
    address: SocketAddr,
}

struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Viewer {
    fn of_yard(folder: &Folder) -> Viewer {
        let mut command = folder.command("view yard.tmx --port 0 --no-open --json");
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let record: Value = serde_json::from_str(&line).unwrap();
        let address = record["url"].as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
        Viewer { process, address: address.parse().unwrap() }
    }

    /// With just these headers, beside those that frame the message.
    fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let framing = format!("Connection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}{framing}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head, body }
    }

    fn host(&self) -> String {
        format!("Host: {}", self.address)
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[&self.host()], "")
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        self.send(&format!("POST {path}"), &[&self.host(), JSON], &body.to_string())
    }

    fn is_gate_open(&self) -> bool {
        self.get("/world").json()["doors"][0]["isOpen"].as_bool().unwrap()
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Reply {
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}

#[test]
fn the_page_is_served_on_loopback_and_may_load_nothing_from_elsewhere() {
    let folder = Folder::new();
    let viewer = Viewer::of_yard(&folder);
    assert_eq!(viewer.address.ip(), Ipv4Addr::LOCALHOST);
    let page = viewer.get("/");
    assert!(page.text().contains("<title>waybake</title>"));
    assert!(page.head.contains("default-src 'self'") && page.head.contains("frame-ancestors 'none'"), "{}", page.head);
    assert!(viewer.get("/page.js").text().starts_with("// @generated"));
}

#[test]
fn other_hosts_are_refused() {
    let folder = Folder::new();
    let viewer = Viewer::of_yard(&folder);
    let port = viewer.address.port();
    let status = |host: &str| viewer.send("GET /world", &[&format!("Host: {host}")], "").status;
    for own in ["127.0.0.1", "localhost", "LocalHost"] {
        assert_eq!(status(&format!("{own}:{port}")), 200, "{own}");
    }
    for other in ["other.example", "localhost.other.example", "127.0.0.1.other.example"] {
        assert_eq!(status(&format!("{other}:{port}")), 403, "{other}");
    }
    assert_eq!(status("localhost"), 403);
    assert_eq!(status(&format!("localhost:{}", port - 1)), 403);
    assert_eq!(viewer.send("GET /world", &[], "").status, 400);
}

#[test]
fn other_origins_are_refused_and_change_nothing() {
    let folder = Folder::new();
    let viewer = Viewer::of_yard(&folder);
    let (own, host) = (viewer.address, viewer.host());
    let close = json!({ "door": { "index": 0, "open": false } }).to_string();
    let others = [format!("https://{own}"), format!("http://{own}.other.example"), "http://localhost".into()];
    for origin in others.iter().map(String::as_str).chain(["http://other.example", "null"]) {
        let origin = format!("Origin: {origin}");
        assert_eq!(viewer.send("GET /world", &[&host, &origin], "").status, 403, "{origin}");
        assert_eq!(viewer.send("POST /act", &[&host, &origin, JSON], &close).status, 403, "{origin}");
    }
    assert_eq!(viewer.send("POST /act", &[&host, "Content-Type: text/plain"], &close).status, 415);
    assert!(viewer.is_gate_open());

    assert_eq!(viewer.send("POST /act", &[&host, &format!("Origin: http://{own}"), JSON], &close).status, 200);
    assert!(!viewer.is_gate_open());
}

#[test]
fn only_the_images_that_the_map_names_are_served() {
    let folder = Folder::new();
    let layers = ["named.png", "notes.txt", "missing.png"]
        .map(|name| format!(r#"<imagelayer name="{name}"><image source="{name}" width="8" height="8"/></imagelayer>"#));
    folder.write("yard.tmx", YARD.replace("</map>", &format!("{}</map>", layers.concat())));
    folder.write("named.png", PNG);
    folder.write("unnamed.png", PNG);
    folder.write("notes.txt", "not for the page");
    let viewer = Viewer::of_yard(&folder);

    let image = viewer.get("/images/0");
    assert!(image.body == PNG && image.head.contains("image/png"));
    assert!(image.head.contains("cross-origin-resource-policy: same-origin"), "{}", image.head);
    let by_number = ["/images/1", "/images/2", "/images/3", "/images/-1"];
    let by_name = ["/named.png", "/unnamed.png", "/yard.tmx", "/images/unnamed.png", "/images/../notes.txt"];
    for path in by_number.into_iter().chain(by_name) {
        assert_eq!(viewer.get(path).status, 404, "{path}");
    }
    assert_eq!(viewer.get("/world").json()["artFaults"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_request_gets_its_reason_and_harms_nothing() {
    let folder = Folder::new();
    let viewer = Viewer::of_yard(&folder);
    let spawn = |count: u64, speed: f64| {
        let tuning = json!({ "preset": "hero", "speed": speed, "changes": {} });
        json!({ "movers": { "spawn": { "at": [8, 8], "count": count, "tuning": tuning } } })
    };
    for (action, status, reason) in [
        (json!("dance"), 400, "unknown variant `dance`"),
        (json!({ "addRule": "x".repeat(100_000) }), 413, "too long"),
        (json!({ "stroke": { "outline": [[0, 0], [9, 0], [0, 9]], "brush": { "terrain": "lava" } } }), 422, "lava"),
        (json!({ "erase": 0 }), 422, "no such stroke"),
        (json!({ "radius": -1 }), 422, "0 or more"),
        (json!({ "door": { "index": 7, "open": false } }), 422, "no such door"),
        (json!({ "link": { "index": 7, "open": false } }), 422, "no such link"),
        (json!({ "demolish": 0 }), 422, "no such building"),
        (json!({ "build": [[0, 0], [1e300, 0], [0, 9]] }), 422, "finite"),
        (spawn(u64::MAX, 90.0), 422, "2000 movers at most"),
        (spawn(1, 0.0), 422, "speed"),
    ] {
        let reply = viewer.post("/act", action);
        assert!(reply.status == status && reply.text().contains(reason), "{reason}: {} {}", reply.status, reply.text());
    }
    assert_eq!(viewer.send("DELETE /world", &[&viewer.host()], "").status, 405);
    assert_eq!(viewer.get("/world").json()["hasChanges"], false);
    assert_eq!(viewer.post("/act", spawn(2, 90.0)).json(), json!([1, 2]));
}

#[test]
fn connections_beyond_the_cap_wait_until_idle_ones_have_timed_out() {
    let folder = Folder::new();
    let viewer = Viewer::of_yard(&folder);
    let idle: Vec<_> = (0..32).map(|_| TcpStream::connect(viewer.address).unwrap()).collect();
    let mut late = TcpStream::connect(viewer.address).unwrap();
    write!(late, "GET /menus HTTP/1.1\r\n{}\r\nConnection: close\r\n\r\n", viewer.host()).unwrap();
    let read_within = |mut stream: &TcpStream, seconds| {
        let mut text = String::new();
        stream.set_read_timeout(Some(Duration::from_secs(seconds))).unwrap();
        stream.read_to_string(&mut text).map(|_| text)
    };
    assert!(read_within(&late, 1).is_err());
    assert!(read_within(&late, 120).unwrap().starts_with("HTTP/1.1 200"));
    assert!(idle.iter().all(|stream| read_within(stream, 120).is_ok()));
}

#[test]
fn the_page_speaks_pixels_and_the_code_speaks_the_games_units() {
    let folder = Folder::new();
    folder.write("waybake.toml", "[coordinates]\nscale = 0.5\ny_up = true\n[profiles.walker]\nradius = 4\n");
    let viewer = Viewer::of_yard(&folder);
    let route = viewer.post("/route", json!({ "start": [8, 40], "goal": [108, 40], "over": "mesh" })).json();
    assert_eq!(route["route"]["points"], json!([[8.0, 40.0], [108.0, 40.0]]));
    assert_eq!(route["route"]["length"], 100.0);

    let tuning = json!({ "preset": "boss", "speed": 90, "changes": { "braking": 300, "turn_rate": 180 } });
    let code = &viewer.post("/tuning", json!({ "of": tuning })).json()["code"];
    assert_eq!(code["rust"], "MoverSettings::boss(2.0, 45.0)\n    .with_braking(150.0)\n    .with_turn_rate(3.142)");
    assert_eq!(
        code["javascript"],
        "{ preset: \"boss\",\n  radius: 2, speed: 45,\n  braking: 150,\n  turnRate: 3.142 }"
    );
}

#[test]
fn with_nothing_to_show_or_nowhere_to_listen_the_command_fails() {
    let folder = Folder::new();
    folder.write("cut.tmx", &YARD[..200]);
    assert!(folder.error(1, "view missing.tmx --no-open").contains("missing.tmx"));
    assert!(folder.error(1, "view cut.tmx --no-open").contains("cut.tmx"));
    assert!(folder.error(1, "view yard.nav --no-open").contains("maps, not blobs"));

    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    assert!(folder.error(1, &format!("view yard.tmx --no-open --port {port}")).contains(&format!("port {port}")));
}
