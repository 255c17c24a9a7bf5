//! Just enough HTTP to take a POST from a browser extension, and to refuse one from a web page.

use httparse::{EMPTY_HEADER, Request, Status};

use crate::model::Size;

const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: Size = Size::mib(32);
const MOST_HEADERS: usize = 100;
const LOOPBACK_NAMES: &[&str] = &["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: &[&str] =
    &["chrome-extension://", "moz-extension://", "safari-web-extension://"];
/// How much of a refused header is worth reading.
const SHOWN_CHARACTERS: usize = 100;

pub const CONTINUE: &str = "HTTP/1.1 100 Continue\r\n\r\n";
pub const BAD_REQUEST: &str = "400 Bad Request";
const FORBIDDEN: &str = "403 Forbidden";

/// The head of a request that is welcome.
pub struct Head {
    /// Where the body lies among the request's bytes.
    pub body: std::ops::Range<usize>,
    /// Whether the client waits for [`CONTINUE`] before it sends the body.
    pub asks_first: bool,
}

pub struct Refusal {
    pub status: &'static str,
    pub cause: String,
}

/// `None` while the head is incomplete.
pub fn head(received: &[u8]) -> Result<Option<Head>, Refusal> {
    let refuse = |status, cause: String| Err(Refusal { status, cause });
    let mut headers = [EMPTY_HEADER; MOST_HEADERS];
    let mut request = Request::new(&mut headers);
    let start = match request.parse(&received[..received.len().min(LARGEST_HEAD)]) {
        Ok(Status::Complete(length)) => length,
        Ok(Status::Partial) if received.len() < LARGEST_HEAD => return Ok(None),
        Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            return refuse(
                "431 Request Header Fields Too Large",
                "its headers are too large".into(),
            );
        }
        Err(error) => return refuse(BAD_REQUEST, format!("it is not HTTP: {error}")),
    };
    let values = |name: &str| -> Vec<String> {
        let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase()).collect()
    };

    // A browser names the page behind every POST, and a page cannot change that.
    let is_extension =
        |origin: &&String| EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = values("origin").iter().find(|origin| !is_extension(origin)) {
        return refuse(FORBIDDEN, format!("it comes from a web page, {origin:.SHOWN_CHARACTERS$}"));
    }
    // A page can make its own name resolve to this machine.
    let hosts = values("host");
    if !matches!(&hosts[..], [host] if is_loopback(host)) {
        let host = hosts.join(", ");
        return refuse(
            FORBIDDEN,
            format!("its Host is `{host:.SHOWN_CHARACTERS$}`, not localhost"),
        );
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST".into());
    }
    let length = match &values("content-length")[..] {
        [length] if is_number(length) && values("transfer-encoding").is_empty() => {
            length.parse().unwrap_or(u64::MAX)
        }
        _ => {
            return refuse(
                "411 Length Required",
                "it needs exactly one valid Content-Length".into(),
            );
        }
    };
    if length > LARGEST_BODY.0 {
        let cause = format!("it is larger than the limit of {LARGEST_BODY}");
        return refuse("413 Content Too Large", cause);
    }
    let asks_first = values("expect") == ["100-continue"];
    Ok(Some(Head { body: start..start + length as usize, asks_first }))
}

pub fn response(status: &str, text: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nAllow: POST\r\nConnection: close\r\n\
         Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\n\
         Content-Length: {}\r\n\r\n{text}\n",
        text.len() + 1
    )
}

/// Any port will do: a forwarded one differs from ours.
fn is_loopback(host: &str) -> bool {
    let name =
        host.rsplit_once(':').filter(|(_, port)| is_number(port)).map_or(host, |pair| pair.0);
    LOOPBACK_NAMES.contains(&name)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
