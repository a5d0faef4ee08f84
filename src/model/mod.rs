//! The types that every stage may use.

pub(crate) mod duration;
pub(crate) mod error;
pub(crate) mod gist;
pub(crate) mod identity;
pub(crate) mod incident;
pub(crate) mod kind;
pub(crate) mod level;
pub(crate) mod lock;
pub(crate) mod numbers;
pub(crate) mod object;
pub(crate) mod object_path;
pub(crate) mod origin;
pub(crate) mod pairs;
pub(crate) mod parallel;
pub(crate) mod report;
pub(crate) mod runs;
pub(crate) mod severity;
pub(crate) mod spelling;
pub(crate) mod step;
pub(crate) mod text;
pub(crate) mod time;

pub(crate) use incident::*;
pub(crate) use report::*;
