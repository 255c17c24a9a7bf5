//! A solution that does what its input tells it to, one command a line.
//!
//! However it misbehaves, it is bounded in time, memory, output and processes.

use std::hint::black_box;
use std::io::{self, BufRead, Write};
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const LIFETIME: Duration = Duration::from_secs(60);
const MIB: usize = 1 << 20;

unsafe extern "C" {
    fn clock() -> std::ffi::c_long;
    fn prctl(option: i32, ...) -> i32;
    fn setsid() -> i32;
    fn signal(number: i32, action: usize) -> usize;
    fn syscall(number: std::ffi::c_long, ...) -> std::ffi::c_long;
}

fn main() {
    let script: Vec<String> = env::args().skip(1).collect();
    if !script.is_empty() {
        return script.iter().for_each(|line| obey(line));
    }
    let mut line = String::new();
    while io::stdin().lock().read_line(&mut line).unwrap() > 0 {
        obey(line.trim_end_matches('\n'));
        line.clear();
    }
}

fn obey(line: &str) {
    let (command, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = || rest.parse::<usize>().unwrap();
    match command {
        "print" => write(io::stdout(), &unescape(rest)),
        "eprint" => write(io::stderr(), &unescape(rest)),
        "cat" => drop(io::copy(&mut io::stdin(), &mut io::stdout())),
        "ecat" => drop(io::copy(&mut io::stdin(), &mut io::stderr())),
        "count" => println!("{}", io::copy(&mut io::stdin(), &mut io::sink()).unwrap()),
        "flood" => flood(io::stdout()),
        "eflood" => flood(io::stderr()),
        "exit" => process::exit(number() as i32),
        "abort" => process::abort(),
        "sleep" => thread::sleep(LIFETIME.min(Duration::from_millis(number() as u64))),
        "spin" => spin(number()),
        "spin-in-threads" => thread::scope(|scope| {
            scope.spawn(|| spin(number()));
            scope.spawn(|| spin(number()));
        }),
        "touch" => std::mem::forget(black_box(vec![1u8; number().min(1024) * MIB])),
        "reserve" => std::mem::forget(black_box(Vec::<u8>::with_capacity(number() * MIB))),
        "recurse" => println!("{}", recurse(number().min(20_000_000))),
        "list" => println!("{}", fs::read_dir(".").unwrap().count()),
        "create" => fs::write(rest, "litter").unwrap(),
        "sleep-unless-exists" => {
            if fs::File::create_new(rest).is_ok() {
                thread::sleep(LIFETIME);
            }
        }
        "threads" => {
            (0..number().min(1000)).for_each(|_| drop(thread::spawn(|| thread::sleep(LIFETIME))))
        }
        "open" => (0..number().min(2000))
            .for_each(|_| std::mem::forget(fs::File::open("/dev/null").unwrap())),
        "fill" | "fill-nameless" => fill(rest, command == "fill"),
        "nest" => fs::create_dir_all("d/".repeat(number().min(100))).unwrap(),
        // SAFETY: it takes no pointer. This is PR_SET_PTRACER with PR_SET_PTRACER_ANY.
        "allow-tracing" => _ = unsafe { prctl(0x5961_6d61, usize::MAX) },
        "fork-ignoring" => fork_ignoring(rest),
        "in-thread-after-main" => outlive_main_thread(rest),
        "wait-for" => assert!(child(rest).status().unwrap().success()),
        #[allow(clippy::zombie_processes)]
        "leak" => drop(child(rest).spawn().unwrap()),
        // SAFETY: setsid is safe to call between fork and exec.
        #[allow(clippy::zombie_processes)]
        "daemon" => drop(unsafe { child(rest).pre_exec(new_session).spawn() }.unwrap()),
        #[allow(clippy::zombie_processes)]
        "regroup" => drop(child(rest).process_group(0).spawn().unwrap()),
        "label" | "" => {}
        _ => panic!("unknown command {line}"),
    }
}

/// Another puppet, whose commands are separated by commas.
fn child(script: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(script.split(','));
    command
}

/// `3 10` makes three files of 10 MiB, up to 400 MiB in all.
fn fill(numbers: &str, keeps_names: bool) {
    let (count, size) = numbers.split_once(' ').unwrap();
    let (count, size): (usize, usize) = (count.parse().unwrap(), size.parse().unwrap());
    assert!(count <= 20_000 && count * size <= 400);
    let piece = vec![1; MIB];
    for name in (0..count).map(|number| number.to_string()) {
        let file = fs::File::create(&name).unwrap();
        if !keeps_names {
            fs::remove_file(name).unwrap();
        }
        (0..size).for_each(|_| write(&file, &piece));
        if !keeps_names {
            std::mem::forget(file);
        }
    }
}

/// Runs a child that the kernel reaps, so that its time is added to nobody's.
fn fork_ignoring(script: &str) {
    const SIGCHLD: i32 = 17;
    const IGNORE: usize = 1;
    // SAFETY: no handler is installed.
    unsafe { signal(SIGCHLD, IGNORE) };
    let _ = child(script).status();
}

fn outlive_main_thread(script: &str) {
    const EXIT_THREAD: std::ffi::c_long = if cfg!(target_arch = "x86_64") { 60 } else { 93 };
    let script = script.to_owned();
    thread::spawn(move || {
        script.split(',').for_each(obey);
        process::exit(0);
    });
    // SAFETY: the other thread borrows nothing from this one.
    unsafe { syscall(EXIT_THREAD, 0) };
}

fn new_session() -> io::Result<()> {
    // SAFETY: it takes no arguments.
    unsafe { setsid() };
    Ok(())
}

fn write(mut stream: impl Write, bytes: &[u8]) {
    stream.write_all(bytes).and_then(|()| stream.flush()).unwrap();
}

/// Ignores errors, as `yes` under a shell that ignores SIGXFSZ would.
fn flood(mut stream: impl Write) {
    let piece = b"y\n".repeat(MIB / 2);
    for _ in 0..512 {
        let _ = stream.write_all(&piece);
    }
}

/// Until the whole process has used this much CPU time.
fn spin(milliseconds: usize) {
    let started = Instant::now();
    // SAFETY: it takes no arguments.
    while (unsafe { clock() } as usize) < milliseconds * 1000 && started.elapsed() < LIFETIME {
        (0..10_000).for_each(|step| _ = black_box(step));
    }
}

fn recurse(depth: usize) -> usize {
    let frame = black_box([1u8; 64]);
    if depth == 0 { 0 } else { recurse(depth - 1) + usize::from(*black_box(&frame[0])) }
}

/// `%41` is the byte 0x41, and `|` is a newline.
fn unescape(text: &str) -> Vec<u8> {
    let text = text.replace('|', "\n");
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap().as_bytes().to_vec();
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(&piece.as_bytes()[2..]);
    }
    bytes
}
