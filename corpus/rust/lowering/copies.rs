// A copy is independent of its original, however either is changed afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point { x: i32, y: f64 }
#[derive(Clone, Copy, Debug)]
struct Shape { corners: [Point; 2], tag: Option<(u8, Point)> }
#[derive(Clone, Copy, Debug)]
struct Metres(f32);
const ORIGIN: Point = Point { x: 0, y: 0.0 };
const TABLE: [[u16; 2]; 2] = [[1, 2], [3, 4]];
static PRIMES: [u64; 10] = [2, 3, 5, 7, 11, 13, 17, 19, 23, u64::MAX];

fn moved(mut point: Point) -> Point { point.x += 1; point }
fn twice<T: Copy>(value: T) -> (T, T) { (value, value) }
fn bump(number: &mut i64) { *number += 1; }

fn main() {
    let first = ORIGIN;
    println!("{:?} {:?} {:?}", moved(first), first, ORIGIN);
    let mut shape = Shape { corners: [first; 2], tag: Some((1, first)) };
    let before = shape;
    shape.corners[0].y = 1.5;
    if let Some((number, point)) = &mut shape.tag { *number = 2; *point = moved(*point); }
    println!("{:?}\n{:?}", before, shape);

    let (mut a, b) = twice(TABLE);
    a[1][0] = 9;
    let [top, bottom] = &mut a;
    std::mem::swap(top, bottom);
    println!("{:?} {:?} {:?} {}", a, b, TABLE, PRIMES[9]);

    let mut points = vec![first; 3];
    points[1].x = 5;
    let old = std::mem::replace(&mut points[1], moved(first));
    let copied: Vec<Point> = points.iter().copied().collect();
    for point in &mut points { point.y -= 1.0; }
    println!("{:?} {:?} {:?}", old, copied, points);

    let (mut local, mut pair, mut row, mut boxed) = (1i64, (2i64, 0), [3i64], Box::new(4i64));
    let mut places = vec![&mut local, &mut pair.0, &mut row[0], &mut *boxed];
    places.iter_mut().for_each(|place| bump(place));
    println!("{} {:?} {:?} {}", local, pair, row, boxed);

    let mut length = Metres(0.1);
    let kept = length;
    let inner = &mut length.0;
    *inner += 0.2;
    let mut count = 0;
    let mut counter = move || { count += 1; count };
    counter();
    let mut fork = counter;
    println!("{:?} {:?} {} {} {}", kept, length, counter(), fork(), count);
    let mut bytes = *b"abc";
    bytes[0] = b'x';
    println!("{:?} {:?}", bytes, b"abc");
}
