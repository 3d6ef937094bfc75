//! Generates the page's types and its catalogue, and checks that the committed ones are current.

use psr::ErrorReport;
use psr::catalogue::Catalogue;
use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use ts_rs::{Config, TS, TypeVisitor};

const FOLDER: &str = "../../www/src/engine/generated";
const NOTICE: &str = "// Generated from crate/wasm by `npm run generate`. Do not edit.\n";

#[derive(Default)]
pub struct Types {
    config: Config,
    seen: HashSet<TypeId>,
    declarations: BTreeMap<String, String>,
    calls: String,
}

impl TypeVisitor for Types {
    fn visit<Type: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<Type>()) {
            return;
        }
        if Type::output_path().is_some() {
            let declaration =
                format!("{}export {}\n", Type::docs().unwrap_or_default(), Type::decl(&self.config));
            let other = self.declarations.insert(Type::ident(&self.config), declaration);
            assert_eq!(other, None, "two types have one name");
        }
        Type::visit_dependencies(self);
        Type::visit_generics(self);
    }
}

impl Types {
    /// Declares a type with all that it needs, and gives its name.
    pub fn add<Type: TS + 'static>(&mut self) -> String {
        self.visit::<Type>();
        Type::name(&self.config)
    }

    pub fn add_call(&mut self, about: &str, name: &str, arguments: &[(&str, String)], answer: &str) {
        let about = if about.is_empty() { String::new() } else { format!("  /**{about} */\n") };
        let arguments: Vec<String> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        self.calls += &format!("{about}  {name}({}): {answer};\n", arguments.join(", "));
    }
}

fn types() -> String {
    let mut types = Types::default();
    crate::calls::describe(&mut types);
    types.add::<Catalogue>();
    types.add::<ErrorReport>();
    let declarations: Vec<String> = types.declarations.into_values().collect();
    format!("{NOTICE}\nexport interface Calls {{\n{}}}\n\n{}", types.calls, declarations.join("\n"))
}

/// The page draws its controls from this before the engine has arrived.
fn catalogue() -> String {
    let serde_json::Value::Object(fields) = serde_json::json!(Catalogue::new().unwrap()) else {
        unreachable!()
    };
    let field = |(key, value): (String, serde_json::Value)| match value.as_array() {
        Some(items) => format!(
            "  {key}: [\n{}  ],\n",
            items.iter().map(|item| format!("    {item},\n")).collect::<String>()
        ),
        None => format!("  {key}: {value},\n"),
    };
    let fields: String = fields.into_iter().map(field).collect();
    format!(
        "{NOTICE}import type {{ Catalogue }} from \"./types\";\n\nexport const catalogue: Catalogue = {{\n{fields}}};\n"
    )
}

#[test]
fn the_generated_files_are_current() {
    for (name, text) in [("types.ts", types()), ("catalogue.ts", catalogue())] {
        let path = Path::new(FOLDER).join(name);
        if std::env::var_os("PSR_GENERATE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == text, "{name} is out of date. Run: npm run generate");
    }
}
