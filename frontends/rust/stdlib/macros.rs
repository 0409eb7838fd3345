//! The macros that every crate can use.

#[macro_export]
macro_rules! print {
    ($($argument:tt)*) => {{
        $crate::rt::print(format_args!($($argument)*));
    }};
}

#[macro_export]
macro_rules! println {
    () => {
        $crate::rt::print_line(format_args!(""))
    };
    ($($argument:tt)*) => {{
        $crate::rt::print_line(format_args!($($argument)*));
    }};
}

#[macro_export]
macro_rules! eprint {
    ($($argument:tt)*) => {{
        $crate::rt::print_error(format_args!($($argument)*));
    }};
}

#[macro_export]
macro_rules! eprintln {
    () => {
        $crate::rt::print_error_line(format_args!(""))
    };
    ($($argument:tt)*) => {{
        $crate::rt::print_error_line(format_args!($($argument)*));
    }};
}

#[macro_export]
macro_rules! format {
    ($($argument:tt)*) => {{
        let text = $crate::fmt::format(format_args!($($argument)*));
        text
    }};
}

#[macro_export]
macro_rules! write {
    ($out:expr, $($argument:tt)*) => {
        $out.write_fmt(format_args!($($argument)*))
    };
}

#[macro_export]
macro_rules! writeln {
    ($out:expr $(,)?) => {
        $out.write_fmt(format_args!("\n"))
    };
    ($out:expr, $($argument:tt)*) => {
        $out.write_fmt(format_args!("{}\n", format_args!($($argument)*)))
    };
}

#[macro_export]
macro_rules! panic {
    () => {
        $crate::intrinsics::panic("explicit panic")
    };
    ($($argument:tt)+) => {
        $crate::rt::panic_with(format_args!($($argument)+))
    };
}

#[macro_export]
macro_rules! unreachable {
    () => {
        $crate::intrinsics::panic("internal error: entered unreachable code")
    };
    ($($argument:tt)+) => {
        $crate::rt::panic_about(
            "internal error: entered unreachable code",
            format_args!($($argument)+),
        )
    };
}

#[macro_export]
macro_rules! unimplemented {
    () => {
        $crate::intrinsics::panic("not implemented")
    };
    ($($argument:tt)+) => {
        $crate::rt::panic_about("not implemented", format_args!($($argument)+))
    };
}

#[macro_export]
macro_rules! todo {
    () => {
        $crate::intrinsics::panic("not yet implemented")
    };
    ($($argument:tt)+) => {
        $crate::rt::panic_about("not yet implemented", format_args!($($argument)+))
    };
}

#[macro_export]
macro_rules! assert {
    ($condition:expr $(,)?) => {
        if !$condition {
            $crate::intrinsics::panic(concat!("assertion failed: ", stringify!($condition)))
        }
    };
    ($condition:expr, $($argument:tt)+) => {
        if !$condition {
            $crate::rt::panic_with(format_args!($($argument)+))
        }
    };
}

#[macro_export]
macro_rules! assert_eq {
    ($left:expr, $right:expr $(,)?) => {
        $crate::assert_eq!($left, $right, "")
    };
    ($left:expr, $right:expr, $($argument:tt)+) => {
        match (&$left, &$right) {
            (left, right) => {
                if !(*left == *right) {
                    $crate::rt::comparison_failed("==", &left, &right, format_args!($($argument)+))
                }
            }
        }
    };
}

#[macro_export]
macro_rules! assert_ne {
    ($left:expr, $right:expr $(,)?) => {
        $crate::assert_ne!($left, $right, "")
    };
    ($left:expr, $right:expr, $($argument:tt)+) => {
        match (&$left, &$right) {
            (left, right) => {
                if *left == *right {
                    $crate::rt::comparison_failed("!=", &left, &right, format_args!($($argument)+))
                }
            }
        }
    };
}

#[macro_export]
macro_rules! debug_assert {
    ($($argument:tt)*) => {
        $crate::assert!($($argument)*)
    };
}

#[macro_export]
macro_rules! debug_assert_eq {
    ($($argument:tt)*) => {
        $crate::assert_eq!($($argument)*)
    };
}

#[macro_export]
macro_rules! debug_assert_ne {
    ($($argument:tt)*) => {
        $crate::assert_ne!($($argument)*)
    };
}

#[macro_export]
macro_rules! matches {
    ($value:expr, $pattern:pat $(if $guard:expr)? $(,)?) => {
        match $value {
            $pattern $(if $guard)? => true,
            _ => false,
        }
    };
}

#[macro_export]
macro_rules! vec {
    () => {
        $crate::vec::Vec::new()
    };
    ($element:expr; $len:expr) => {
        $crate::vec::from_elem($element, $len)
    };
    ($($element:expr),+ $(,)?) => {
        $crate::vec::from_array([$($element),+])
    };
}

#[macro_export]
macro_rules! dbg {
    () => {
        $crate::eprintln!("[{}:{}:{}]", file!(), line!(), column!())
    };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                let text = stringify!($value);
                $crate::eprintln!("[{}:{}:{}] {} = {:#?}", file!(), line!(), column!(), text, value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => {
        ($($crate::dbg!($value)),+)
    };
}

#[macro_export]
macro_rules! thread_local {
    () => {};
    ($(#[$note:meta])* $visibility:vis static $name:ident: $type:ty = const $value:block $(; $($rest:tt)*)?) => {
        $crate::thread_local!($visibility static $name: $type = $value; $($($rest)*)?);
    };
    ($(#[$note:meta])* $visibility:vis static $name:ident: $type:ty = $value:expr $(; $($rest:tt)*)?) => {
        $visibility static $name: $crate::thread::LocalKey<$type> = {
            fn initial() -> $type {
                $value
            }
            $crate::thread::LocalKey::new(initial)
        };
        $crate::thread_local!($($($rest)*)?);
    };
}
