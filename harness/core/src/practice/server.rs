//! Receives problems on loopback. One thread serves all clients, and waits for none of them.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::http::{self, Head, Refusal};
use crate::load::competitive_companion;
use crate::model::{Import, Sink};
use cpjudge_exec as exec;

/// The extension sends to all of these. Those of CPH and CP Editor are left to them.
pub const DEFAULT_PORTS: &[u16] = &[10043, 10042, 6174, 4244, 1327];
/// A port that the system chose for IPv4 may be taken for IPv6.
const TRIES_FOR_ANY_PORT: usize = 8;
const MOST_CLIENTS: usize = 32;
const TIME_PER_CLIENT: Duration = Duration::from_secs(10);
const PIECE: usize = 64 << 10;
/// An error may quote the request.
const LONGEST_CAUSE: usize = 300;

pub struct Server {
    listeners: Vec<TcpListener>,
    /// The oldest first.
    clients: Vec<Client>,
}

struct Client {
    stream: TcpStream,
    received: Vec<u8>,
    head: Option<Head>,
    state: State,
    deadline: Instant,
}

#[derive(PartialEq)]
enum State {
    Sending,
    /// What it still sends is dropped. Closing now would reset the connection, and lose the answer.
    Answered,
    Gone,
}

impl Server {
    /// On `port`, on any if that is 0, or by default on the first of [`DEFAULT_PORTS`] that is free.
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = match port {
            None => DEFAULT_PORTS.to_vec(),
            Some(0) => vec![0; TRIES_FOR_ANY_PORT],
            Some(port) => vec![port],
        };
        for &port in &ports {
            match listeners_on(port) {
                Ok(listeners) => return Ok(Self { listeners, clients: Vec::new() }),
                Err(error) if error.kind() == ErrorKind::AddrInUse => {}
                Err(error) => return Err(error).context(format!("cannot listen on port {port}")),
            }
        }
        let ports: Vec<String> = ports.iter().map(u16::to_string).collect();
        bail!(
            "cannot listen on port {}: in use; choose another with --port, and add it to the \
             custom ports in the extension's options",
            ports.join(" or ")
        )
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.listeners[0].local_addr()?.port())
    }

    /// The next problem, whose sender has been answered already; `None` at the deadline.
    pub fn receive(
        &mut self,
        deadline: Option<Instant>,
        sink: &mut dyn Sink,
    ) -> Result<Option<Import>> {
        loop {
            let wake = self.clients.iter().map(|client| client.deadline).chain(deadline).min();
            let streams = self.clients.iter().map(|client| exec::Readable::Stream(&client.stream));
            let sources = streams.chain(self.listeners.iter().map(exec::Readable::Listener));
            let ready = exec::wait_for_input(sources, wake)?;
            let (speaking, called) = ready.split_at(self.clients.len());

            let mut speakers = self.clients.iter_mut().zip(speaking).filter(|client| *client.1);
            let import = speakers.find_map(|(client, _)| client.hear(sink));
            let now = Instant::now();
            self.clients.retain(|client| client.state != State::Gone && now < client.deadline);
            for (listener, _) in self.listeners.iter().zip(called).filter(|listener| *listener.1) {
                self.clients.extend(Client::accept(listener).context("cannot accept a client")?);
            }
            self.clients.drain(..self.clients.len().saturating_sub(MOST_CLIENTS));
            if import.is_some() || deadline.is_some_and(|deadline| deadline <= now) {
                return Ok(import);
            }
        }
    }
}

/// `localhost` is either address, so both must be ours. A machine may lack IPv6.
fn listeners_on(port: u16) -> io::Result<Vec<TcpListener>> {
    let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port))?];
    match TcpListener::bind((Ipv6Addr::LOCALHOST, listeners[0].local_addr()?.port())) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        other => listeners.extend(other),
    }
    listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
    Ok(listeners)
}

impl Client {
    fn accept(listener: &TcpListener) -> io::Result<Option<Self>> {
        let stream = match listener.accept() {
            Ok((stream, _)) => stream,
            Err(error) if is_passing(&error) || error.kind() == ErrorKind::ConnectionAborted => {
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        stream.set_nonblocking(true)?;
        let deadline = Instant::now() + TIME_PER_CLIENT;
        Ok(Some(Self { stream, received: Vec::new(), head: None, state: State::Sending, deadline }))
    }

    /// Takes one piece of what the client sent, and answers if that settles its request.
    fn hear(&mut self, sink: &mut dyn Sink) -> Option<Import> {
        let mut piece = vec![0; PIECE];
        match self.stream.read(&mut piece) {
            Err(error) if is_passing(&error) => return None,
            Ok(0) | Err(_) => {
                if self.state == State::Sending && self.head.is_some() {
                    sink.warn(
                        "a problem was cut off on its way; send it again, or raise the request \
                         timeout in the extension's options",
                    );
                }
                self.state = State::Gone;
                return None;
            }
            Ok(_) if self.state == State::Answered => return None,
            Ok(length) => self.received.extend(&piece[..length]),
        }
        match self.request() {
            Ok(import) => import.inspect(|_| self.answer("200 OK", "received")),
            Err(Refusal { status, cause }) => {
                self.answer(status, &cause);
                sink.warn(&format!("refused a request: {cause}"));
                None
            }
        }
    }

    /// `None` while the request is incomplete.
    fn request(&mut self) -> Result<Option<Import>, Refusal> {
        if self.head.is_none() {
            self.head = http::head(&self.received)?;
            if self.head.as_ref().is_some_and(|head| head.asks_first) {
                let _ = self.stream.write_all(http::CONTINUE.as_bytes());
            }
        }
        let body = self.head.as_ref().and_then(|head| self.received.get(head.body.clone()));
        body.map(competitive_companion::parse).transpose().map_err(|error| Refusal {
            status: http::BAD_REQUEST,
            cause: format!("it is not a problem in JSON: {:.LONGEST_CAUSE$}", error.to_string()),
        })
    }

    /// An answer fits the socket's buffer. A client that has stopped waiting for it is no fault.
    fn answer(&mut self, status: &str, text: &str) {
        let _ = self.stream.write_all(http::response(status, text).as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        (self.state, self.received) = (State::Answered, Vec::new());
    }
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
