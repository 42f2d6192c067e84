//! Files being edited. Unsaved YAML stands in for its file at once; Lua takes effect when it is saved.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::saving::Contents;
use super::{Concern, Desk, EditorView};
use files::{Diagnostic, Location};
use script;

/// Typing with shorter pauses than this is one step to undo.
const TYPING_PAUSE: Duration = Duration::from_millis(800);
const UNDO_STEPS: usize = 200;
/// Laying out more text than this would slow every frame.
const LONGEST_TEXT: usize = 1 << 20;

#[derive(Default)]
pub struct Buffer {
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

    fn replace(&mut self, text: Arc<str>, is_typed: bool) {
        let goes_on = std::mem::replace(&mut self.typed_at, is_typed.then(Instant::now))
            .is_some_and(|at| is_typed && at.elapsed() < TYPING_PAUSE);
        let old = std::mem::replace(&mut self.text, text);
        if !goes_on && old != self.text {
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
            self.undo.push(old);
        }
        self.redo.clear();
    }
}

impl Desk {
    pub(super) fn unsaved_texts(&self) -> impl Iterator<Item = (&Location, &str)> {
        self.buffers
            .iter()
            .filter(|(_, buffer)| buffer.is_changed())
            .map(|(location, buffer)| (location, &*buffer.text))
    }

    pub(super) fn text_of(&self, location: &Location) -> Option<Arc<str>> {
        self.buffers.get(location).map(|buffer| buffer.text.clone())
    }

    pub(super) fn saved_text_of(&self, location: &Location) -> Option<&str> {
        self.buffers.get(location)?.saved.as_deref()
    }

    pub fn show_in_editor(&mut self, location: &Location) {
        let location = self.known_as(self.workspace.current(location));
        if !self.buffers.contains_key(&location) {
            let text = match self.workspace.read_saved(&location) {
                Ok(source) if source.text.len() <= LONGEST_TEXT => source.text.clone(),
                Ok(_) => {
                    return self.announce(Err(Diagnostic::in_file(&location, "the file is too long for this editor")));
                }
                Err(error) => return self.announce(Err(error)),
            };
            self.buffers.insert(location.clone(), Buffer { saved: Some(text.clone()), text, ..Buffer::default() });
        }
        self.edited = Some(location);
        self.revision += 1;
        self.check_editor();
        self.watch();
    }

    /// Opens a file for editing. A built-in one is copied to the workspace, and the game follows the copy.
    pub fn edit_file(&mut self, location: &Location) {
        self.show_in_editor(location);
        self.own_copy();
        self.reload();
    }

    /// Makes sure that the editor's file is not a built-in one. If it cannot be copied, its edits are still kept.
    fn own_copy(&mut self) {
        let Some(built_in @ Location::BuiltIn(_)) = self.edited.clone() else {
            return;
        };
        let copy = self.workspace.make_editable(&built_in);
        copy.iter().for_each(|copy| self.rename_buffer(&built_in, copy));
        self.list_files();
        self.announce(copy.map(|copy| format!("Editing a copy: {copy}")));
    }

    pub(super) fn rename_buffer(&mut self, old: &Location, new: &Location) {
        for location in [&mut self.location, &mut self.edited] {
            if location.as_ref() == Some(old) {
                *location = Some(new.clone());
            }
        }
        let Some(buffer) = self.buffers.remove(old) else { return };
        self.workspace.set_unsaved(old, None);
        self.buffers.insert(new.clone(), buffer);
        self.buffer_changed(new, false);
    }

    pub(super) fn close_buffer(&mut self, location: &Location) {
        self.buffers.remove(location);
        self.workspace.set_unsaved(location, None);
        self.edited.take_if(|edited| edited == location);
    }

    pub(super) fn editor_view(&self) -> Option<EditorView> {
        let (location, buffer) = self.buffers.get_key_value(self.edited.as_ref()?)?;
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

    fn buffer_changed(&mut self, location: &Location, is_new_text: bool) {
        let unsaved = self.buffers.get(location).filter(|buffer| buffer.is_changed() && !location.is_lua());
        self.workspace.set_unsaved(location, unsaved.map(|buffer| &*buffer.text));
        if is_new_text && self.edited.as_ref() == Some(location) {
            self.revision += 1;
        }
        self.work_changed();
    }

    fn change_buffer(&mut self, is_typed: bool, change: impl FnOnce(&mut Buffer)) {
        let Some(location) = self.edited.clone() else { return };
        if let Some(buffer) = self.buffers.get_mut(&location) {
            change(buffer);
        }
        self.buffer_changed(&location, !is_typed);
        // Loading runs scripts, which can take seconds.
        if is_typed {
            self.reload_later();
        } else {
            self.back_up();
            self.reload();
        }
    }

    /// Text typed on top of `revision`. If the editor has been given another text since, it is dropped.
    pub fn type_text(&mut self, revision: u64, text: &str) {
        if self.revision == revision {
            self.own_copy();
            self.change_buffer(true, |buffer| buffer.replace(text.into(), true));
        }
    }

    /// Keys that are typed into a control make one step to undo, as they do in the editor.
    pub(super) fn replace_text(&mut self, text: &str, is_typed: bool) {
        self.own_copy();
        self.revision += 1;
        self.change_buffer(is_typed, |buffer| buffer.replace(text.into(), is_typed));
    }

    /// Makes a buffer for a file that may not exist yet. `base` is what the file held when the text was begun.
    pub(super) fn restore_text(&mut self, location: &Location, text: &str, base: Option<&str>) {
        // A built-in file changes only with the program, and saving the edits never writes over it.
        let built_in = self.workspace.read_saved(location).ok().filter(|_| matches!(location, Location::BuiltIn(_)));
        let saved = built_in.map(|source| source.text.clone()).or(base.map(Arc::from));
        let buffer = Buffer { text: text.into(), undo: saved.iter().cloned().collect(), saved, ..Buffer::default() };
        self.buffers.insert(location.clone(), buffer);
        self.buffer_changed(location, true);
    }

    pub fn undo_edit(&mut self, is_redo: bool) {
        self.change_buffer(false, |buffer| {
            let (from, to) =
                if is_redo { (&mut buffer.redo, &mut buffer.undo) } else { (&mut buffer.undo, &mut buffer.redo) };
            to.extend(from.pop().map(|text| std::mem::replace(&mut buffer.text, text)));
            buffer.typed_at = None;
        });
    }

    /// Goes back to the file's text. It can be undone.
    pub fn revert(&mut self) {
        self.change_buffer(false, |buffer| {
            buffer.saved = buffer.conflict.take().or(buffer.saved.take());
            buffer.saved.clone().into_iter().for_each(|saved| buffer.replace(saved, false));
        });
    }

    /// Settles a conflict for the edits: the next save writes over the file.
    pub fn keep_edits(&mut self) {
        self.change_buffer(true, |buffer| buffer.saved = buffer.conflict.take().or(buffer.saved.take()));
    }

    pub(super) fn text_contents(&self, location: &Location) -> Option<Contents> {
        let buffer = self.buffers.get(location)?;
        let base = buffer.saved.clone().filter(|_| matches!(location, Location::Disk(_)));
        Some(Contents { path: self.workspace.own_path(location), base, text: buffer.text.clone() })
    }

    pub(super) fn text_was_saved(&mut self, location: &Location, file: &Location) {
        if let Some(buffer) = self.buffers.get_mut(location) {
            buffer.saved = Some(buffer.text.clone());
            buffer.conflict = None;
        }
        self.rename_buffer(location, file);
        self.reload_later();
    }

    /// Takes over what other editors saved, unless that would lose edits made here.
    pub(super) fn follow_files_on_disk(&mut self) {
        for location in self.buffers.keys().cloned().collect::<Vec<_>>() {
            let (Ok(source), Some(buffer)) = (self.workspace.read_saved(&location), self.buffers.get_mut(&location))
            else {
                continue;
            };
            let (on_disk, had_conflict) = (source.text.clone(), buffer.conflict.take().is_some());
            let is_news = buffer.saved.as_ref() != Some(&on_disk);
            let takes_over = is_news && !buffer.is_changed();
            if takes_over {
                buffer.replace(on_disk.clone(), false);
            }
            if buffer.text == on_disk {
                buffer.saved = Some(on_disk);
            } else if is_news {
                buffer.conflict = Some(on_disk);
            }
            if is_news || had_conflict {
                self.buffer_changed(&location, takes_over);
            }
        }
    }

    /// The open game's own errors are reported as it loads; this finds those of any other file in the editor.
    pub(super) fn check_editor(&mut self) {
        let result = match self.editor_view() {
            Some(editor) if editor.location.is_lua() => {
                script::check_syntax(&editor.location.shown(), &editor.text).map_err(Diagnostic::from)
            }
            Some(editor) if self.location.as_ref() != Some(&editor.location) => {
                self.loader().check(&editor.location).map(drop)
            }
            _ => Ok(()),
        };
        self.concerning(Concern::Editor, result);
    }
}
