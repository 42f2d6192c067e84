//! What the layers above keep with a game, in types that this one does not know.

use std::any::Any;
use std::sync::{Arc, OnceLock};

/// One value that is set once, and shared by the clones that are made afterwards.
#[derive(Clone, Default)]
pub struct Kept(OnceLock<Arc<dyn Any + Send + Sync>>);

impl Kept {
    pub fn new<T: Any + Send + Sync>(value: Arc<T>) -> Self {
        Self(OnceLock::from(value as Arc<dyn Any + Send + Sync>))
    }

    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.0.get()?.clone().downcast().ok()
    }

    /// Sets it, if it has no value yet.
    pub fn get_or_default<T: Any + Send + Sync + Default>(&self) -> Arc<T> {
        self.0.get_or_init(|| Arc::new(T::default())).clone().downcast().unwrap_or_default()
    }
}
