//! Reads as much of any value as is worth printing, guided by its type.

use frontdoor_core::typed::{Case, ConstructorId, DataId, Global, Head, VariantId};
use frontdoor_core::{Heap, Linker, Outcome};
use frontdoor_sdk::{Constructed, Value};
use frontdoor_surface::{Builtin, IntType, Literal};
use frontdoor_wasm::Handle;

use crate::running::{Reader, Word};
use crate::ty::{Ty, constructors};

/// How many parts of a value are shown. An element of a list takes two: itself and its cell.
const MAX_PARTS: usize = 400;
/// How much of a string is shown, or of the text that a language makes of a value.
pub(crate) const MAX_TEXT: usize = 2000;

pub(crate) fn inspect(
    reader: &mut Reader,
    linker: &Linker,
    word: Word,
    ty: &Ty,
) -> Result<Value, Outcome> {
    Inspector { reader, linker, parts: MAX_PARTS, bytes: MAX_TEXT }.value(word, ty)
}

struct Inspector<'i, 'r, 'g> {
    reader: &'i mut Reader<'r, 'g>,
    linker: &'i Linker,
    /// What is left of the limits.
    parts: usize,
    bytes: usize,
}

impl Inspector<'_, '_, '_> {
    fn value(&mut self, word: Word, ty: &Ty) -> Result<Value, Outcome> {
        let Some(parts) = self.parts.checked_sub(1) else { return Ok(Value::Cut) };
        self.parts = parts;
        let view = ty.view();
        Ok(match (view.head, &view.arguments[..]) {
            (Head::Builtin(Builtin::Arrow), _) => Value::Function,
            (Head::Builtin(Builtin::Bool), _) => {
                Value::Literal(Literal::Bool(self.reader.int(word)? != 0))
            }
            (Head::Builtin(Builtin::Int(int)), _) => {
                let bits = self.reader.int(word)?;
                let is_unsigned = int == IntType::U64;
                let number = if is_unsigned { bits.cast_unsigned().into() } else { bits.into() };
                Value::Literal(Literal::Int(int, number))
            }
            (Head::Builtin(Builtin::Float), _) => {
                Value::Literal(Literal::Float(self.reader.float(word)?))
            }
            (Head::Builtin(Builtin::String), _) => self.string(word)?,
            (Head::Builtin(Builtin::Tuple(_)), []) => {
                self.reader.evaluate(word)?;
                Value::Tuple(Vec::new())
            }
            (Head::Builtin(Builtin::Tuple(_)), parts) => {
                let tuple = self.reader.object(word)?;
                Value::Tuple(self.fields(&tuple, 0, parts)?)
            }
            (Head::Builtin(Builtin::Array), [element]) => self.array(word, element)?,
            (Head::Builtin(Builtin::Lazy), [result]) => self.lazy(word, result)?,
            (Head::Builtin(Builtin::Exception), _) => self.exception(word, ty)?,
            (Head::Data(data), _) => self.data(word, ty, data)?,
            (Head::Variant(variant), _) => self.variant(word, &view.owner, variant)?,
            _ => Value::Abstract,
        })
    }

    fn fields(
        &mut self,
        object: &Handle,
        first: usize,
        types: &[Ty],
    ) -> Result<Vec<Value>, Outcome> {
        let field = |(slot, ty)| self.reader.field(object, slot).and_then(|it| self.value(it, ty));
        (first..).zip(types).map(field).collect()
    }

    fn string(&mut self, word: Word) -> Result<Value, Outcome> {
        let mut bytes = self.reader.bytes(word, self.bytes + 1)?;
        let is_whole = bytes.len() <= self.bytes;
        bytes.truncate(self.bytes);
        self.bytes -= bytes.len();
        Ok(if is_whole { Value::Literal(Literal::String(bytes)) } else { Value::CutString(bytes) })
    }

    fn array(&mut self, word: Word, element: &Ty) -> Result<Value, Outcome> {
        let (array, mut items) = (self.reader.object(word)?, Vec::new());
        while items.len() < self.reader.guest.length(&array) && items.last() != Some(&Value::Cut) {
            let item = self.reader.field(&array, items.len())?;
            items.push(self.value(item, element)?);
        }
        Ok(Value::Array(items))
    }

    /// Printing must not force it, since the program could tell.
    fn lazy(&mut self, word: Word, result: &Ty) -> Result<Value, Outcome> {
        let lazy = self.reader.object(word)?;
        if !self.reader.guest.is_evaluated(&lazy) {
            return Ok(Value::Lazy(None));
        }
        let reply = self.reader.guest.force(&lazy)?;
        let word = self.reader.result(reply)?;
        Ok(Value::Lazy(Some(self.value(word, result)?.into())))
    }

    fn exception(&mut self, word: Word, ty: &Ty) -> Result<Value, Outcome> {
        let exception = self.reader.object(word)?;
        let identity = self.reader.field(&exception, 0).and_then(|it| self.reader.object(it))?;
        let number = self.reader.field(&identity, 0).and_then(|it| self.reader.int(it))?;
        if let Some(id) = self.linker.exception(ty.program, number) {
            return Ok(constructed(ty, id, self.fields(&exception, 1, &ty.fields(id))?));
        }
        // Its identity was made at run time, or its declaration is gone, so only its name is known.
        let name =
            self.reader.field(&identity, 1).and_then(|it| self.reader.bytes(it, MAX_TEXT))?;
        let (module, ty, labels) = Default::default();
        let fields = vec![Value::Abstract; self.reader.guest.length(&exception) - 1];
        let name = String::from_utf8_lossy(&name).into();
        Ok(Value::Constructed(Constructed { module, ty, name, labels, fields }))
    }

    fn data(&mut self, word: Word, ty: &Ty, data: Global<DataId>) -> Result<Value, Outcome> {
        let tagged = |with_fields, tag| constructors(ty.program, data, with_fields).nth(tag);
        if ty.program[data].constructors.is_empty() {
            return Ok(Value::Abstract);
        }
        if let Some(id) = tagged(true, 0).filter(|_| ty.program[data].transparent)
            && let [field] = &ty.fields(id)[..]
            && !ty.program[id].fields[0].mutable
        {
            return Ok(constructed(ty, id, vec![self.value(word, field)?]));
        }
        let (id, fields) = match self.reader.evaluate(word)? {
            Word::Object(block) => {
                let id = tagged(true, self.reader.tag(&block)? as usize).ok_or(Outcome::Trapped)?;
                (id, self.fields(&block, 0, &ty.fields(id))?)
            }
            word => {
                (tagged(false, self.reader.int(word)? as usize).ok_or(Outcome::Trapped)?, vec![])
            }
        };
        Ok(constructed(ty, id, fields))
    }

    fn variant(&mut self, word: Word, owner: &Ty, id: VariantId) -> Result<Value, Outcome> {
        let (hash, argument) = match self.reader.evaluate(word)? {
            Word::Object(pair) => {
                (self.reader.field(&pair, 0)?, Some(self.reader.field(&pair, 1)?))
            }
            hash => (hash, None),
        };
        let (hash, cases) = (self.reader.int(hash)?, &owner.module()[id].cases);
        let case = cases.iter().find(|case| i64::from(Case::hash(&case.name)) == hash);
        let Some(case) = case else { return Ok(Value::Abstract) };
        let argument =
            argument.zip(case.argument).map(|(it, ty)| self.value(it, &owner.beside(ty)));
        Ok(Value::Tag(case.name.text.clone(), argument.transpose()?.map(Box::new)))
    }
}

fn constructed(ty: &Ty, id: Global<ConstructorId>, fields: Vec<Value>) -> Value {
    let (module, constructor) = (&ty.program[id.module], &ty.program[id]);
    let labels = constructor.fields[..fields.len()].iter();
    let labels: Option<_> = labels.map(|field| Some(field.name.as_ref()?.text.clone())).collect();
    Value::Constructed(Constructed {
        module: module.name.clone(),
        ty: constructor.owner.map(|it| module[it].name.name.text.clone()).unwrap_or_default(),
        name: constructor.name.name.text.clone(),
        labels: labels.unwrap_or_default(),
        fields,
    })
}
