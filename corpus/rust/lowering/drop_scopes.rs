// Variables, temporaries, parameters and operands are dropped when and in the order that they should be.
struct D(&'static str);
impl Drop for D {
    fn drop(&mut self) { print!("{} ", self.0); }
}
impl D {
    fn len(&self) -> usize { self.0.len() }
}
struct Pair { first: D, second: D }
struct Outer(Pair, Box<D>);
impl Drop for Outer {
    fn drop(&mut self) { print!("outer "); }
}

fn parameters(_: D, (kept, _): (D, D), _last: D) -> usize {
    let _local = D("local");
    D("tail").len() + kept.len()
}
fn both(_a: D, _b: D) {}
fn early(leave: bool) -> Option<()> {
    both(D("operand"), if leave { None? } else { D("second") });
    Some(())
}

fn main() {
    {
        let _a = D("a");
        let _ = D("at-once");
        let _b = &D("extended");
        let n = D("temporary").len();
        let (x, y) = (D("x").len(), D("y"));
        D("statement");
        print!("{} {} {} ", n, x, y.0);
    }
    println!();
    parameters(D("p0"), (D("p1"), D("p2")), D("p3"));
    println!();
    early(true);
    early(false);
    println!();
    {
        let mut slot = D("old");
        slot = D("new");
        let mut pair = Pair { first: D("f"), second: D("s") };
        pair.first = D("g");
        let whole = &mut pair;
        *whole = Pair { second: D("t"), first: D("h") };
        let _outer = Outer(Pair { first: D("1"), second: D("2") }, Box::new(D("3")));
        let _all = (vec![D("v0"), D("v1")], [D("a0"), D("a1")], Some(D("some")));
        print!("{} ", slot.0);
    }
    println!();
    for turn in 0..3 {
        let _each = D("each");
        if turn == 0 { continue; }
        let _later = D("later");
        if D("condition").len() > 0 && turn == 1 { print!("body "); } else { break; }
    }
    println!();
    match D("scrutinee").len() {
        n if D("guard").len() > n => print!("first "),
        _ => print!("second "),
    }
    if let 0 = D("if-let").len() { print!("then "); } else { print!("else "); }
    println!();
    let Some(_found) = Some(D("found")).filter(|it| it.len() > D("zz").len()) else { return };
    let Some(_lost) = Some(D("let-else").len()).filter(|_| false) else { return println!("gone") };
}
