//! Files being edited. Unsaved YAML stands in for its file at once; Lua takes effect when it is saved.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::saving::Contents;
use crate::context::Context;
use files::{Diagnostic, Location, Workspace};

/// Typing with shorter pauses than this is one step to undo.
const TYPING_PAUSE: Duration = Duration::from_millis(800);
const UNDO_STEPS: usize = 200;
/// Laying out more text than this would slow every frame.
const LONGEST_TEXT: usize = 1 << 20;

/// A change to the text in the editor.
pub enum Edit {
    /// Typed in the editor, which has this text already.
    Type(Arc<str>),
    /// Typed into a control. Such keys make one step to undo, as they do in the editor.
    TypeElsewhere(Arc<str>),
    Replace(Arc<str>),
    Undo,
    Redo,
    /// Goes back to the file's text. It can be undone.
    Revert,
    /// Settles a conflict for the edits: the next save writes over the file.
    KeepEdits,
}

/// One file's text, with its history.
#[derive(Default)]
struct Buffer {
    text: Arc<str>,
    /// The file as it was last read or written; `None` if there is none yet.
    saved: Option<Arc<str>>,
    /// The file's new text, if it changed while there were unsaved edits.
    conflict: Option<Arc<str>>,
    undo: Vec<Arc<str>>,
    redo: Vec<Arc<str>>,
    typed_at: Option<Instant>,
}

impl Buffer {
    fn is_changed(&self) -> bool {
        self.saved.as_ref() != Some(&self.text)
    }

    fn replace(&mut self, text: Arc<str>) {
        let old = std::mem::replace(&mut self.text, text);
        if old != self.text {
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
            self.undo.push(old);
        }
        self.redo.clear();
        self.typed_at = None;
    }

    fn type_text(&mut self, text: Arc<str>) {
        if self.typed_at.is_some_and(|at| at.elapsed() < TYPING_PAUSE) {
            self.text = text;
        } else {
            self.replace(text);
        }
        self.typed_at = Some(Instant::now());
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Type(text) | Edit::TypeElsewhere(text) => self.type_text(text),
            Edit::Replace(text) => self.replace(text),
            Edit::Undo => {
                self.redo.extend(self.undo.pop().map(|text| std::mem::replace(&mut self.text, text)));
                self.typed_at = None;
            }
            Edit::Redo => {
                self.undo.extend(self.redo.pop().map(|text| std::mem::replace(&mut self.text, text)));
                self.typed_at = None;
            }
            Edit::Revert => {
                self.apply(Edit::KeepEdits);
                self.saved.clone().into_iter().for_each(|saved| self.replace(saved));
            }
            Edit::KeepEdits => self.saved = self.conflict.take().or(self.saved.take()),
        }
    }
}

/// The text that the editor shows.
#[derive(Clone)]
pub struct EditorView {
    pub location: Location,
    pub text: Arc<str>,
    /// Rises when the text changes other than by typing, so that the editor must take it over.
    pub revision: u64,
    pub is_changed: bool,
    /// The file changed on disk while there were unsaved edits.
    pub has_conflict: bool,
    pub can_undo: bool,
    pub can_redo: bool,
}

/// Every file that has been in the editor.
#[derive(Default)]
pub struct Texts {
    buffers: BTreeMap<Location, Buffer>,
    shown: Option<Location>,
    /// As [`EditorView::revision`].
    revision: u64,
}

impl Texts {
    pub fn locations(&self) -> impl Iterator<Item = &Location> {
        self.buffers.keys()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&Location, &Arc<str>)> {
        let changed = self.buffers.iter().filter(|(_, buffer)| buffer.is_changed());
        changed.map(|(location, buffer)| (location, &buffer.text))
    }

    pub fn text_of(&self, location: &Location) -> Option<Arc<str>> {
        self.buffers.get(location).map(|buffer| buffer.text.clone())
    }

    pub fn saved_text_of(&self, location: &Location) -> Option<&str> {
        self.buffers.get(location)?.saved.as_deref()
    }

    pub fn shown(&self) -> Option<&Location> {
        self.shown.as_ref()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn view(&self) -> Option<EditorView> {
        let (location, buffer) = self.buffers.get_key_value(self.shown.as_ref()?)?;
        Some(EditorView {
            location: location.clone(),
            text: buffer.text.clone(),
            revision: self.revision,
            is_changed: buffer.is_changed(),
            has_conflict: buffer.conflict.is_some(),
            can_undo: !buffer.undo.is_empty(),
            can_redo: !buffer.redo.is_empty(),
        })
    }

    pub fn show(&mut self, workspace: &Workspace, location: Location) -> Result<(), Diagnostic> {
        if !self.buffers.contains_key(&location) {
            let text = workspace.read_saved(&location)?.text.clone();
            if text.len() > LONGEST_TEXT {
                return Err(Diagnostic::in_file(&location, "the file is too long for this editor"));
            }
            self.buffers.insert(location.clone(), Buffer { saved: Some(text.clone()), text, ..Buffer::default() });
        }
        self.shown = Some(location);
        self.revision += 1;
        Ok(())
    }

    pub fn hide(&mut self) {
        self.shown = None;
    }

    pub fn edit(&mut self, context: &mut Context, edit: Edit) {
        let Some(location) = self.shown.clone() else { return };
        if !matches!(edit, Edit::Type(_) | Edit::KeepEdits) {
            self.revision += 1;
        }
        if let Some(buffer) = self.buffers.get_mut(&location) {
            buffer.apply(edit);
        }
        self.tell_workspace(context, &location);
    }

    pub fn rename(&mut self, context: &mut Context, old: &Location, new: &Location) {
        if self.shown.as_ref() == Some(old) {
            self.shown = Some(new.clone());
        }
        let Some(buffer) = self.buffers.remove(old) else { return };
        context.workspace.set_unsaved(old, None);
        self.buffers.insert(new.clone(), buffer);
        self.tell_workspace(context, new);
    }

    pub fn close(&mut self, workspace: &mut Workspace, location: &Location) {
        self.buffers.remove(location);
        workspace.set_unsaved(location, None);
        self.shown.take_if(|shown| shown == location);
    }

    /// Makes a buffer for a file that may not exist yet. `base` is what the file held when the text was begun.
    pub fn restore(&mut self, context: &mut Context, location: &Location, text: &str, base: Option<&str>) {
        // A built-in file changes only with the program, and saving the edits never writes over it.
        let built_in = context.workspace.read_saved(location).ok().filter(|_| matches!(location, Location::BuiltIn(_)));
        let saved = built_in.map(|source| source.text.clone()).or(base.map(Arc::from));
        let buffer = Buffer { text: text.into(), undo: saved.iter().cloned().collect(), saved, ..Buffer::default() };
        self.buffers.insert(location.clone(), buffer);
        self.tell_editor(location);
        self.tell_workspace(context, location);
    }

    pub(super) fn contents(&self, workspace: &Workspace, location: &Location) -> Option<Contents> {
        let buffer = self.buffers.get(location)?;
        let base = buffer.saved.clone().filter(|_| matches!(location, Location::Disk(_)));
        Some(Contents { path: workspace.own_path(location), base, text: buffer.text.clone() })
    }

    pub(super) fn mark_saved(&mut self, location: &Location) {
        if let Some(buffer) = self.buffers.get_mut(location) {
            buffer.saved = Some(buffer.text.clone());
            buffer.conflict = None;
        }
    }

    /// Takes over what other editors saved, unless that would lose edits made here.
    pub fn follow_disk(&mut self, context: &mut Context) {
        for location in self.buffers.keys().cloned().collect::<Vec<_>>() {
            let Ok(source) = context.workspace.read_saved(&location) else { continue };
            let Some(buffer) = self.buffers.get_mut(&location) else { continue };
            let on_disk = source.text.clone();
            let had_conflict = buffer.conflict.take().is_some();
            let is_news = buffer.saved.as_ref() != Some(&on_disk);
            let takes_over = is_news && !buffer.is_changed();
            if takes_over {
                buffer.replace(on_disk.clone());
            }
            if buffer.text == on_disk {
                buffer.saved = Some(on_disk);
            } else if is_news {
                buffer.conflict = Some(on_disk);
            }
            if takes_over {
                self.tell_editor(&location);
            }
            if is_news || had_conflict {
                self.tell_workspace(context, &location);
            }
        }
    }

    fn tell_editor(&mut self, location: &Location) {
        if self.shown.as_ref() == Some(location) {
            self.revision += 1;
        }
    }

    fn tell_workspace(&self, context: &mut Context, location: &Location) {
        let unsaved = self.buffers.get(location).filter(|buffer| buffer.is_changed() && !location.is_lua());
        context.workspace.set_unsaved(location, unsaved.map(|buffer| &*buffer.text));
        context.work_changed();
    }
}
