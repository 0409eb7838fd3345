use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

fn main() {
    let (start, pause) = (Instant::now(), Duration::from_millis(2));
    std::thread::sleep(pause);
    println!(
        "{} {:?} {:?}",
        start.elapsed() >= pause,
        (start + 2 * pause) - start,
        start - (start + pause)
    );
    println!("{}", SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() > 0);
    println!("{}", UNIX_EPOCH.duration_since(UNIX_EPOCH + pause).unwrap_err());
}
