//! A record's short form, which is worked out only if it is shown. Of a bundle's thousands, few are.

use std::fmt;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

type Maker = Box<dyn FnOnce() -> String + Send + UnwindSafe>;

/// The message and field values without header and stack trace, on one line. The default is empty.
#[derive(Clone, Default)]
pub(crate) struct Gist(Option<Arc<LazyLock<String, Maker>>>);

impl Gist {
    pub(crate) fn made_by(make: impl FnOnce() -> String + Send + UnwindSafe + 'static) -> Gist {
        Gist(Some(Arc::new(LazyLock::new(Box::new(make)))))
    }

    pub(crate) fn text(&self) -> &str {
        self.0.as_deref().map_or("", |text| text)
    }
}

impl PartialEq for Gist {
    fn eq(&self, other: &Gist) -> bool {
        self.text() == other.text()
    }
}

impl fmt::Debug for Gist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}
