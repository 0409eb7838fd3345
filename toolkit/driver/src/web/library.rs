//! A library for JavaScript: which definitions it has, their bindings, and their types.

use frontdoor_core::ir;
use frontdoor_core::typed::{DefinitionId, ExprKind, Head, Module, PatternKind, Role, TypeNamer};
use frontdoor_surface::Builtin;
use frontdoor_wasm::Built;
use serde::Serialize;
use serde_json::json;

use super::shape::{Shape, Shaper};
use crate::{Error, Program};

const BINDINGS: &str = include_str!("../../web/library.js");
/// What the bindings export besides the user's definitions.
const FAULT: &str = "Fault";

/// A definition that JavaScript can call. One that is not a function has no parameters.
#[derive(Serialize)]
pub(super) struct Export {
    /// Its name in JavaScript.
    name: String,
    parameters: Vec<Shape>,
    result: Shape,
    #[serde(skip)]
    id: DefinitionId,
    /// The names of as many of its parameters as have them.
    #[serde(skip)]
    hints: Vec<Option<String>>,
}

pub(super) fn find(program: Program, names: &[String]) -> Result<Vec<Export>, Error> {
    let mut exports: Vec<Export> = Vec::new();
    for name in names {
        let refusal = |reason| Error::Export(name.clone(), reason);
        let export = describe(program, name).map_err(refusal)?;
        match exports.iter().find(|other| other.name == export.name) {
            Some(other) if other.id == export.id => {}
            None if export.name != FAULT => exports.push(export),
            _ => return Err(refusal(format!("the name `{}` is taken in JavaScript", export.name))),
        }
    }
    Ok(exports)
}

fn describe(program: Program, name: &str) -> Result<Export, String> {
    let (core, module) = (program.checked.core(), &program.checked.core()[program.entry]);
    let wording = program.checked.batch.origins[program.entry.index()].language.wording();
    // A later definition hides an earlier one.
    let found = module.definitions.iter().rposition(|definition| {
        matches!(&definition.role, Role::Named(own) if *own.text == *name
            && wording.signature(own, &TypeNamer::new(core, module).scheme(&definition.scheme)).is_some())
    });
    let id = DefinitionId::new(found.ok_or("the file has no such definition")?);
    let shape = |ty| {
        Shaper::shape(core, module, ty).map_err(|it| format!("JavaScript cannot be given {it}"))
    };
    if !module[id].scheme.context.is_empty() {
        return Err("it is overloaded; an annotation can give it one type".into());
    }
    let (mut parameters, mut ty) = (Vec::new(), module[id].scheme.ty);
    while let (Head::Builtin(Builtin::Arrow), &[parameter, result]) =
        (module[ty].head, &module[ty].arguments[..])
    {
        parameters.push(shape(parameter)?);
        ty = result;
    }
    Ok(Export {
        name: identifier(name),
        parameters,
        result: shape(ty)?,
        id,
        hints: hints(module, id),
    })
}

fn hints(module: &Module, id: DefinitionId) -> Vec<Option<String>> {
    let (mut hints, mut next) = (Vec::new(), module[id].value);
    while let ExprKind::Lambda(_, pattern, body) = module[next].kind {
        hints.push(match module[pattern].kind {
            PatternKind::Bind(binder) => Some(&module[binder].name.name.text)
                .filter(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
                .map(|name| identifier(name)),
            _ => None,
        });
        next = body;
    }
    hints
}

/// The name, with `_` for each character that JavaScript does not allow there.
fn identifier(name: &str) -> String {
    let is_allowed = |index, it: char| it.is_alphabetic() || (index > 0 && it.is_ascii_digit());
    name.char_indices().map(|(index, it)| if is_allowed(index, it) { it } else { '_' }).collect()
}

pub(super) fn link(program: Program, exports: &[Export]) -> ir::Program {
    let Program { checked, entry } = program;
    let language = &checked.batch.origins[entry.index()].language;
    let runs = language.interactive().is_none_or(|language| language.runs_on_load());
    let ids = Vec::from_iter(exports.iter().map(|export| export.id));
    let sources = checked.batch.sources();
    frontdoor_core::optimise(frontdoor_core::link_library(
        checked.core(),
        entry,
        &ids,
        runs,
        sources,
    ))
}

pub(super) fn bindings(exports: &[Export], built: &Built, ir: &ir::Program) -> String {
    let is_used = |name: &str| {
        BINDINGS.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|word| word == name)
    };
    let constants = built.constants.iter().filter(|(name, _)| is_used(name));
    let mut text =
        String::from_iter(constants.map(|(name, value)| format!("const {name} = {value};\n")));
    text += &format!("const PACKS_INTEGERS = {};\n\n{BINDINGS}\n", ir.small_integers);
    for (index, export) in exports.iter().enumerate() {
        text += &format!("const ${index} = bind({index}, {});\n", json!(export));
    }
    text + &export_list(exports)
}

/// Renaming here lets an export be spelt as a reserved word.
fn export_list(exports: &[Export]) -> String {
    let names = exports.iter().enumerate().map(|(index, it)| format!("${index} as {}", it.name));
    format!("export {{ {} }};\n", Vec::from_iter(names).join(", "))
}

pub(super) fn declarations(exports: &[Export]) -> String {
    let mut text = include_str!("../../web/library.d.ts").to_owned();
    for (index, export) in exports.iter().enumerate() {
        let parameter = |(position, shape): (usize, &Shape)| {
            // The number keeps a name from being repeated or reserved.
            let hint = export.hints.get(position).cloned().flatten().unwrap_or("argument".into());
            format!("{hint}_{}: {}", position + 1, shape.typescript(true))
        };
        let parameters = export.parameters.iter().enumerate().map(parameter);
        let (parameters, result) = (Vec::from_iter(parameters), export.result.typescript(false));
        text += &format!("declare function ${index}({}): {result};\n", parameters.join(", "));
    }
    text + &export_list(exports)
}
