//! Headless Chromium, driven through its debugging protocol over two pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::TestDir;

/// It only keeps a broken browser from hanging the suite.
const PATIENCE: Duration = Duration::from_mins(2);
const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync \
    --hide-scrollbars";

pub struct Browser<'a> {
    dir: &'a TestDir,
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    events: Vec<Value>,
}

impl<'a> Browser<'a> {
    pub fn new(dir: &'a TestDir) -> Self {
        let mut command = dir.command("sh");
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 </dev/null >chromium.log 2>&1", "sh"]);
        command.args(FLAGS.split(' ')).arg("--host-resolver-rules=MAP * ~NOTFOUND");
        command.arg(format!("--user-data-dir={}", dir.path("../profile").display()));
        // As root, it starts in no other way.
        command.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            for reply in replies {
                let _ = sender.send(serde_json::from_slice(&reply).unwrap());
            }
        });
        let mut browser = Self { dir, process, messages, session: None, events: Vec::new() };
        let tab = browser.call("Target.createTarget", &json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", &tab)["sessionId"].take());
        for domain in ["Page", "Network", "Log"] {
            browser.call(&format!("{domain}.enable"), &json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", &json!({"enabled": true}));
        browser.resize(1200);
        browser
    }

    /// Loads a file of the folder, which must ask for nothing else and cause no complaint.
    pub fn open(&mut self, file: &str) -> &mut Self {
        self.events.clear();
        let url = format!("file://{}", self.dir.path(file).display());
        self.call("Page.navigate", &json!({"url": url}));
        while self.events_of("Page.loadEventFired").is_empty() {
            let event = self.receive();
            self.events.push(event);
        }
        self.settle();
        let requests = self.events_of("Network.requestWillBeSent");
        assert_eq!(requests.iter().map(|it| &it["request"]["url"]).collect::<Vec<_>>(), [&url]);
        assert_eq!(self.events_of("Log.entryAdded"), [&Value::Null; 0]);
        self
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut reply = self.call("Runtime.evaluate", &request);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// The text of each match that is neither filtered out nor folded away.
    pub fn visible(&mut self, selector: &str) -> Vec<String> {
        let matches = format!("[...document.querySelectorAll({})]", json!(selector));
        let texts =
            format!("{matches}.filter(it => it.checkVisibility()).map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&texts)).unwrap()
    }

    pub fn unfold_all(&mut self) -> &mut Self {
        self.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)");
        self
    }

    pub fn press(&mut self, key: &str) -> &mut Self {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, " "),
            _ => panic!("unknown key {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", &event);
        }
        self.settle();
        self
    }

    /// Presses Tab until the focus is on a match, where it must be plain to see.
    pub fn tab_to(&mut self, selector: &str) -> &mut Self {
        let has_arrived = format!("document.activeElement.matches({})", json!(selector));
        assert!((0..30).any(|_| self.press("Tab").evaluate(&has_arrived) == true), "{selector}");
        assert_eq!(self.evaluate("getComputedStyle(document.activeElement).outlineStyle"), "solid");
        self
    }

    pub fn resize(&mut self, width: u32) -> &mut Self {
        let screen =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500});
        self.call("Emulation.setDeviceMetricsOverride", &screen);
        self
    }

    pub fn prefer(&mut self, scheme: &str) -> &mut Self {
        let media = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.call("Emulation.setEmulatedMedia", &media);
        self
    }

    fn settle(&mut self) {
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))");
    }

    fn events_of(&self, method: &str) -> Vec<&Value> {
        self.events.iter().filter(|it| it["method"] == method).map(|it| &it["params"]).collect()
    }

    fn call(&mut self, method: &str, parameters: &Value) -> Value {
        // One call is open at a time, so all can have the same id.
        let mut request = json!({"id": 1, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().unwrap();
        // A browser that has gone is reported below, with its log.
        let _ = pipe.write_all(format!("{request}\0").as_bytes());
        loop {
            let mut message = self.receive();
            if message["id"] == 1 {
                assert!(message["error"].is_null(), "{request}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    fn receive(&self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE);
        message.unwrap_or_else(|error| panic!("{error}\n{}", self.dir.read("chromium.log")))
    }
}

impl Drop for Browser<'_> {
    /// Chromium ends with all its processes when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
