//! Operators, attributes and subscripts.

use std::cmp::Ordering;

use super::eval::Fuel;
use super::syntax::Op;
use super::{Value, type_error};
use crate::diag::{Code, Diagnostic, Hint, Result, counted};

pub fn binary(op: Op, left: &Value, right: &Value, fuel: &mut Fuel) -> Result<Value> {
    fuel.weigh(left)?;
    fuel.weigh(right)?;
    let ordered = |accepts: fn(Ordering) -> bool| Ok(Value::Bool(compare(left, right)?.is_some_and(accepts)));
    match op {
        Op::Eq => Ok(Value::Bool(left == right)),
        Op::Ne => Ok(Value::Bool(left != right)),
        Op::Lt => ordered(Ordering::is_lt),
        Op::Le => ordered(Ordering::is_le),
        Op::Gt => ordered(Ordering::is_gt),
        Op::Ge => ordered(Ordering::is_ge),
        Op::In => Ok(Value::Bool(contains(right, left))),
        Op::Concat => Ok(format!("{left}{right}").into()),
        _ => arithmetic(op, left, right, fuel),
    }
}

/// The order of two values; `None` when either is `none`.
pub fn compare(left: &Value, right: &Value) -> Result<Option<Ordering>> {
    match (left.as_number(), right.as_number(), left.as_str(), right.as_str()) {
        _ if left.is_none() || right.is_none() => Ok(None),
        (Some(a), Some(b), ..) => Ok(if left == right { Some(Ordering::Equal) } else { a.partial_cmp(&b) }),
        (None, None, Some(a), Some(b)) => Ok(Some(a.cmp(b))),
        _ => {
            Err(type_error(format!("cannot compare {} with {}", left.describe(), right.describe())).hint(Hint::CountAs))
        }
    }
}

fn contains(whole: &Value, part: &Value) -> bool {
    match whole {
        Value::None => false,
        Value::List(items) => items.contains(part),
        Value::Map(map) => map.get(&part.to_text()).is_some(),
        _ => !part.is_none() && whole.to_text().contains(&*part.to_text()),
    }
}

/// A number to calculate with. True is 1, so that conditions can be added up.
pub fn number(value: &Value) -> Result<f64> {
    match value {
        Value::Bool(answer) | Value::Answer(_, answer) => Ok(f64::from(u8::from(*answer))),
        _ => value.as_number().ok_or_else(|| type_error(format!("cannot calculate with {}", value.describe()))),
    }
}

fn arithmetic(op: Op, left: &Value, right: &Value, fuel: &mut Fuel) -> Result<Value> {
    match (op, left, right) {
        (Op::Add, Value::List(_), Value::List(_) | Value::None) | (Op::Add, Value::None, Value::List(_)) => {
            return Ok(left.items().iter().chain(right.items()).cloned().collect());
        }
        (_, Value::None, _) | (_, _, Value::None) => return Ok(Value::None),
        (Op::Add, Value::Text(a), Value::Text(b)) => return Ok(format!("{a}{b}").into()),
        (Op::Mul, Value::Text(text), times) => {
            let times = number(times)?.max(0.0) as usize;
            fuel.burn(text.len().saturating_mul(times) / Fuel::BYTES_A_STEP)?;
            return Ok(text.repeat(times).into());
        }
        (Op::Mul, Value::List(items), times) => {
            let length = items.len().saturating_mul(number(times)?.max(0.0) as usize);
            fuel.burn(length)?;
            return Ok(items.iter().cycle().take(length).cloned().collect());
        }
        _ => {}
    }
    let a = number(left)?;
    let b = number(right)?;
    let result = match op {
        Op::Div | Op::FloorDiv | Op::Rem if b == 0.0 => return Err(type_error("cannot divide by zero")),
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div => a / b,
        Op::FloorDiv => (a / b).floor(),
        Op::Rem => a - b * (a / b).floor(),
        _ => a.powf(b),
    };
    if result.is_finite() {
        Ok(Value::Number(result))
    } else {
        Err(type_error("the result is too large, or is not a number"))
    }
}

pub fn attribute(subject: &Value, name: &str) -> Result<Value> {
    match subject {
        Value::None => Ok(Value::None),
        Value::Map(map) => match map.get(name) {
            Some(value) => Ok(value.clone()),
            None if map.closed => Err(Diagnostic::error(Code::UnknownName, format!("no card has a field `{name}`"))
                .suggest(name, map.keys.iter())),
            None => Ok(Value::None),
        },
        Value::List(_) => Err(type_error(format!("a list has no `{name}`"))
            .hint(format!("pick an item, as in `[0].{name}`, or take all with `| values(\"{name}\")`"))),
        other => Err(type_error(format!("{} has no `{name}`", other.describe()))),
    }
}

/// The error for an item that a list does not have.
fn no_item(list_name: Option<&str>, length: usize, index: &Value) -> Diagnostic {
    let list = list_name.map_or_else(|| "the list".into(), |name| format!("`{name}`"));
    let has = if length == 0 { "is empty".into() } else { format!("has {}", counted(length, "item")) };
    Diagnostic::error(Code::Undefined, format!("{list} {has}, so there is no [{index}]"))
}

/// `subject[index]`. `subject_name` is what a message calls the subject.
pub fn index(subject: &Value, subject_name: Option<&str>, index: &Value, fuel: &mut Fuel) -> Result<Value> {
    fuel.weigh(index)?;
    match (subject, index.as_number()) {
        _ if subject.is_none() || index.is_none() => Ok(Value::None),
        (Value::Map(_), _) | (_, None) => attribute(subject, &index.to_text()),
        (_, Some(number)) => {
            let letters = characters(subject, fuel)?;
            let items = letters.as_ref().unwrap_or(subject).items();
            let at = if number < 0.0 { number + items.len() as f64 } else { number };
            match items.get(at as usize) {
                Some(item) if at >= 0.0 && at.fract() == 0.0 => Ok(item.clone()),
                _ => Err(no_item(subject_name, items.len(), index)),
            }
        }
    }
}

/// The list of a text's characters; `None` for what is not text.
pub fn characters(value: &Value, fuel: &mut Fuel) -> Result<Option<Value>> {
    let Some(text) = value.as_str() else { return Ok(None) };
    fuel.burn(text.len().saturating_mul(4))?;
    Ok(Some(text.chars().map(|c| Value::from(c.to_string())).collect()))
}

pub fn slice(subject: &Value, [start, stop, step]: [Value; 3], fuel: &mut Fuel) -> Result<Value> {
    let letters = characters(subject, fuel)?;
    let items = letters.as_ref().unwrap_or(subject).items();
    fuel.burn(items.len())?;
    let given =
        |value: &Value| if value.is_none() { Ok(None) } else { number(value).map(|number| Some(number as i32 as i64)) };
    let length = items.len() as i64;
    let step = given(&step)?.unwrap_or(1);
    if step == 0 {
        return Err(type_error("a slice cannot have a step of zero"));
    }
    let first = if step > 0 { 0 } else { length - 1 };
    let last = if step > 0 { length } else { -1 };
    let place = |at: i64| if at < 0 { at + length } else { at }.clamp(first.min(last), first.max(last));
    let start = given(&start)?.map_or(first, place);
    let stop = given(&stop)?.map_or(last, place);
    let picked = std::iter::successors(Some(start), |at| Some(at + step))
        .take_while(|at| (stop - at) * step.signum() > 0)
        .map(|at| items[at as usize].clone());
    Ok(if letters.is_some() { picked.map(|c| c.to_string()).collect::<String>().into() } else { picked.collect() })
}
