macro_rules! doubled {
    ($value:expr) => {{
        let x = 2;
        x * $value
    }};
}

macro_rules! declare {
    ($name:ident) => {
        let $name = 5;
        let hidden = 6;
        let _ = hidden;
    };
}

macro_rules! once {
    ($body:expr) => {
        'again: loop {
            $body;
            break 'again;
        }
    };
}

mod inner {
    pub fn helper() -> u8 { 7 }

    #[macro_export]
    macro_rules! exported { () => { $crate::inner::helper() }; }

    macro_rules! by_path { ($name:ident) => { fn $name() -> u8 { 8 } }; }
    pub(crate) use by_path;
}

late!(made_late);
use inner::by_path as late;

fn main() {
    let x = 10;
    println!("{}", doubled!(x + 1));

    macro_rules! at_definition { () => { x }; }
    let x = 20;
    println!("{} {x}", at_definition!());

    let hidden = 1;
    declare!(named);
    println!("{named} {hidden}");

    'again: for i in 0..3 {
        once!(if i == 1 { continue 'again });
        println!("{i}");
    }
    println!("{} {} {}", exported!(), crate::exported!(), made_late());
}
