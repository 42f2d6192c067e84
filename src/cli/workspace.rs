//! `list`, `init`, `check` and `rules`.

use std::path::Path;

use serde_json::{Map, json};

use super::console::{Console, Exit, Outcome, diagnostic_json, note};
use files::{Diagnostic, FIRST_GAME, FileKind, Loader, Location, Shelf, Workspace};
use rules::{Playthrough, count_of};
use script::{Data, first_move_fault};

pub fn list(console: &Console) -> Outcome {
    let (mut json, mut text) = (Map::new(), String::new());
    for shelf in Shelf::ALL {
        let (heading, mut items) = (shelf.folder().rsplit('/').next().unwrap_or_default(), Vec::new());
        for entry in console.workspace.list(shelf) {
            let (title, is_built_in) =
                (console.workspace.title(&entry.location), matches!(entry.location, Location::BuiltIn(_)));
            text += &if items.is_empty() { format!("{heading}:\n") } else { String::new() };
            text += format!("  {:<34} {}", entry.name, title.as_deref().unwrap_or("")).trim_end();
            text.push('\n');
            items.push(json!({ "name": entry.name, "title": title, "path": entry.location.to_string(), "built_in": is_built_in }));
        }
        json.insert(heading.into(), items.into());
    }
    console.answer(&json, &text, Exit::Done)
}

pub fn init(console: &Console, folder: &Path) -> Outcome {
    let (written, kept) = Workspace::new(folder, console.workspace.built_in()).init()?;
    let mut text = format!("Wrote {} to {}.", count_of(written.len(), "file"), folder.display());
    if !kept.is_empty() {
        text += &format!(" Kept the {} that were there already.", kept.len());
    }
    let shown = |paths: &[std::path::PathBuf]| paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>();
    console.answer(&json!({ "written": shown(&written), "kept": shown(&kept) }), &text, Exit::Done)
}

/// A bot also makes a move. It may be meant for another game, so failing is only a warning.
fn check_one(console: &Console, location: &Location) -> Result<(FileKind, Vec<Diagnostic>), Diagnostic> {
    let (kind, mut warnings) = console.loader().check(location)?;
    if kind == FileKind::Script {
        let built_in = Workspace::built_in_only(console.workspace.built_in());
        let game = Loader { workspace: &built_in, ..console.loader() }.open(FIRST_GAME)?.game;
        let help = format!("that was its first move in {}, without parameters", game.name);
        let script = console.loader().script(location, Data::Table(Vec::new()))?;
        let fault = first_move_fault(&script, &Playthrough::new(game)?);
        warnings.extend(fault.map(|fault| Diagnostic::from(fault).help(help)));
    }
    Ok((kind, warnings))
}

pub fn check(console: &Console, files: &[String]) -> Outcome {
    let (mut results, mut text, mut exit) = (Vec::new(), String::new(), Exit::Done);
    for file in files {
        match console.workspace.find(file, None, &Shelf::ALL).and_then(|location| check_one(console, &location)) {
            Ok((kind, warnings)) => {
                warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
                text += &match warnings.len() {
                    0 => format!("{file}: a good {}\n", kind.noun()),
                    count => format!("{file}: a {} with {}\n", kind.noun(), count_of(count, "warning")),
                };
                let warnings: Vec<_> = warnings.iter().map(diagnostic_json).collect();
                results.push(json!({ "file": file, "ok": true, "kind": kind.noun(), "warnings": warnings }));
            }
            Err(error) => {
                note(&error);
                exit = Exit::BadInput;
                results.push(json!({ "file": file, "ok": false, "error": diagnostic_json(&error) }));
            }
        }
    }
    console.answer(&json!({ "ok": exit == Exit::Done, "files": results }), &text, exit)
}

pub fn rules(console: &Console, file: &str) -> Outcome {
    let game = console.loader().open(file)?.game;
    let (parts, mut text) = (game.describe(), format!("{}\n{}\n", game.name, game.about).trim_end().to_string());
    for (heading, sentences) in &parts {
        text += &format!("\n\n{heading}\n  {}", sentences.join("\n  "));
    }
    let sentences: Vec<_> = parts.iter().flat_map(|(_, sentences)| sentences).collect();
    console.answer(&json!({ "name": game.name, "about": game.about, "rules": sentences }), &text, Exit::Done)
}
