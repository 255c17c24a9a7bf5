//! Which requests are taken, and when listening ends.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};

use serde_json::json;

use super::{EXTENSION, Listener, exchange, plain, post, problem};
use crate::support::TestDir;

#[test]
fn bad_requests_get_an_error_status_and_listening_goes_on() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &["--once"]);
    let body = plain("Refused").to_string();
    let local = "Host: localhost\r\n";
    let head = |headers: &str| format!("POST / HTTP/1.1\r\n{local}{headers}\r\n");
    let from = |origin: &str| post(&format!("{local}oRiGiN: {origin}\r\n"), &body);
    let with = |changes| post(local, &problem("Refused", &changes).to_string());
    for (status, request) in [
        (403, from("https://page.example")),
        (403, from("http://localhost:8000")),
        (403, from("null")),
        (403, post(&format!("{EXTENSION}Origin: https://page.example\r\n"), &body)),
        (403, post("Host: page.example:10043\r\n", &body)),
        (403, post("Host: localhost.page.example\r\n", &body)),
        (403, post("Host: localhost\r\nHost: page.example\r\n", &body)),
        (403, post("", &body)),
        (405, format!("GET / HTTP/1.1\r\n{local}\r\n")),
        (411, head("")),
        (411, head("Content-Length: -1\r\n")),
        (411, head("Content-Length: 5\r\nTransfer-Encoding: chunked\r\n")),
        (413, head("Content-Length: 99999999999999999999999\r\n")),
        (413, post(local, &" ".repeat((32 << 20) + 1))),
        (431, head(&format!("Cookie: {}\r\n", "x".repeat(100_000)))),
        (400, "\x16\x03\x01 not HTTP".into()),
        (400, post(local, "")),
        (400, post(local, &body[..body.len() - 1])),
        (400, post(local, "{}")),
        (400, post(local, &format!("{{\"languages\":{}", "[".repeat(100_000)))),
        (400, with(json!({"tests": "\u{1b}[2J"}))),
        (400, with(json!({"name": "x".repeat(2001)}))),
        (400, with(json!({"tests": vec![json!({"input": ""}); 10_001]}))),
    ] {
        assert_eq!(listener.status_of(&request), status, "{request:.200}");
    }
    assert_eq!(dir.names_in(""), [""; 0]);
    listener.send(&plain("Taken"));
    listener.end().exits(0).says("a web page, https://page.example").never_says("\x1b");
    assert_eq!(dir.names_in(""), ["taken"]);
}

#[test]
fn every_form_that_a_local_sender_uses_is_taken() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &[]);
    let body = |name| plain(name).to_string();
    for request in [
        post("Host: 127.0.0.1:1\r\n", &body("a")),
        post("host: LOCALHOST\r\norigin: moz-extension://1-2\r\n", &body("b")),
        post("Host: [::1]\r\n", &format!("json\n{}", body("c"))),
        post(EXTENSION, "\u{feff}{\"name\": \"d\", \"tests\": [], \"new\": 1}"),
    ] {
        assert_eq!(listener.status_of(&request), 200, "{request}");
    }

    let request = post(&format!("{EXTENSION}Expect: 100-continue\r\n"), &body("e"));
    let (head, rest) = request.split_at(request.find('{').unwrap());
    let mut stream = listener.connect();
    stream.set_nodelay(true).unwrap();
    head.bytes().for_each(|byte| stream.write_all(&[byte]).unwrap());
    let mut leave = [0; 25];
    stream.read_exact(&mut leave).unwrap();
    assert_eq!(&leave, b"HTTP/1.1 100 Continue\r\n\r\n");
    assert_eq!(exchange(stream, rest.as_bytes()), 200);

    // The extension hangs up after 500 ms, answered or not.
    listener.connect().write_all(post(EXTENSION, &body("f")).as_bytes()).unwrap();
    listener.wait_for("imported f");
    assert_eq!(dir.names_in(""), ["a", "b", "c", "d", "e", "f"]);
}

#[test]
fn it_listens_on_both_loopback_addresses_and_on_no_other() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &[]);
    // This would clash with a listener on all addresses.
    TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), listener.port)).unwrap();
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let stream = TcpStream::connect((Ipv6Addr::LOCALHOST, listener.port)).unwrap();
        assert_eq!(exchange(stream, post(EXTENSION, &plain("a").to_string()).as_bytes()), 200);
    }
    let port = listener.port.to_string();
    dir.run(&["listen", "--port", &port]).exits(2).says(&format!("port {port}: in use"));
}

#[test]
fn the_default_port_is_a_free_one_that_the_extension_sends_to() {
    let desks = [TestDir::new(), TestDir::new()];
    let listeners = desks.each_ref().map(|dir| Listener::with_args(dir, &[]));
    assert_ne!(listeners[0].port, listeners[1].port);
    assert!(listeners.iter().all(|it| [1327, 4244, 6174, 10042, 10043].contains(&it.port)));
}

#[test]
fn stalled_clients_block_neither_an_import_nor_ctrl_c() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &[]);
    let request = post(EXTENSION, &plain("Stalled").to_string());
    let stall = |length: usize| {
        let mut stream = listener.connect();
        stream.write_all(&request.as_bytes()[..length]).unwrap();
        stream
    };
    let _crowd: Vec<TcpStream> = (0..100).map(|number| stall(number * 3)).collect();
    let (slow, cut_off) = (stall(300), stall(300));
    listener.send(&plain("Prompt"));
    // Had the import waited for this client to time out, it could not finish now.
    assert_eq!(exchange(slow, &request.as_bytes()[300..]), 200);
    drop(cut_off);
    listener.wait_for("a problem was cut off");
    listener.interrupt().exits(130).never_says("error");
    assert_eq!(dir.names_in(""), ["prompt", "stalled"]);
}

#[test]
fn once_waits_for_the_whole_contest() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &["--once", "--into", "new/round"]);
    for name in ["A. One", "B. Two", "C. Three"] {
        listener.send(&problem(name, &json!({"batch": {"id": "round", "size": 3}})));
    }
    listener.end().exits(0);
    assert_eq!(dir.names_in("new/round"), ["a-one", "b-two", "c-three"]);
}

#[test]
fn once_gives_up_on_a_contest_that_stops_short() {
    let dir = TestDir::new();
    let listener = Listener::start(&dir, &["--once"]);
    listener.send(&problem("A", &json!({"batch": {"id": "one", "size": 2}})));
    listener.send(&problem("B", &json!({"batch": {"id": "another", "size": 2}})));
    listener.end().exits(2).says("only 1 of 2 problems came");
    assert_eq!(dir.names_in(""), ["a", "b"]);
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let dir = TestDir::new();
    dir.write("file", "");
    dir.run(&["listen", "--port", "0", "--into", "file"]).exits(2).says("make the folder file");
    let listener = Listener::start(&dir, &["--once", "--into", "gone"]);
    std::fs::remove_dir(dir.path("gone")).unwrap();
    dir.write("gone", "");
    listener.send(&plain("A"));
    listener.end().exits(2).says("cannot write gone/a/problem.toml");
}
