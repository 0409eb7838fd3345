#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(i64),
    Builtin(fn(&[Value]) -> Value),
}

fn count(values: &[Value]) -> Value {
    Value::Number(values.len() as i64)
}

fn first(values: &[Value]) -> Value {
    values[0].clone()
}

fn main() {
    let values = [Value::Builtin(count), Value::Builtin(first), Value::Number(1)];
    for value in &values {
        println!("{}", *value == Value::Builtin(count));
        if let Value::Builtin(run) = value {
            println!("{:?}", run(&values[2..]));
        }
    }
}
