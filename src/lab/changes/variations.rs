//! `--vary`: one file with other values for some of its keys.

use super::knobs::read_values;
use files::{Diagnostic, Loaded, Loader, Node, flow};

const MOST_VARIANTS: usize = 32;
/// In a puzzle, these are its variant's.
const VARIANT_KEYS: [&str; 7] = ["board", "zones", "players", "pieces", "moves", "rules", "win"];

/// Each of the `variants` with each combination of the `settings`, which are written `KEY=A,B`.
pub fn variations(loader: &Loader, variants: Vec<Loaded>, settings: &[String]) -> Result<Vec<Loaded>, Diagnostic> {
    if settings.is_empty() {
        return Ok(variants);
    }
    let named = |loaded: &Loaded| {
        let mut document = Node::clone(&loaded.document);
        document.set("name", Node::word(&loaded.game.name));
        document
    };
    let mut documents: Vec<_> = variants.iter().map(named).collect();
    for setting in settings {
        let malformed = || {
            Diagnostic::new(format_args!("`{setting}` is not something to vary"))
                .help("write KEY=A,B, as in rules.leave_goal=true,false")
        };
        let (key, values) = setting.split_once('=').ok_or_else(malformed)?;
        let values = read_values(values)?;
        if values.items().is_empty() {
            return Err(malformed());
        } else if documents.len() * values.items().len() > MOST_VARIANTS {
            let message = format!("that makes more than {MOST_VARIANTS} variants, which is the limit");
            return Err(Diagnostic::new(message).help("vary less at once"));
        }
        let pairs = documents.iter().flat_map(|document| values.items().iter().map(move |value| (document, value)));
        documents = pairs.map(|(document, value)| changed(document, key, value)).collect::<Result<_, _>>()?;
    }
    documents.into_iter().map(|document| loader.load_node(document)).collect()
}

fn changed(document: &Node, key: &str, value: &Node) -> Result<Node, Diagnostic> {
    let name = format!("{}, {key}={}", document.get("name").and_then(Node::as_text).unwrap_or(""), flow(value));
    let mut path: Vec<_> = key.trim().split('.').collect();
    if document.get("variant").is_some() && VARIANT_KEYS.contains(&path[0]) {
        path.insert(0, "variant");
    }
    let mut document = document.clone();
    document.change(&path, Some(value.clone()))?;
    document.set("name", Node::word(name));
    Ok(document)
}
