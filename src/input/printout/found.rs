//! The objects and listings that printouts give.

use std::sync::Arc;

use super::values;
use crate::cluster::{ClusterState, Detail, Object};
use crate::model::object::ObjectRef;
use crate::model::time::Timestamp;
use crate::value::Value;

/// What the printouts of one file have told so far.
pub(super) struct Found {
    pub path: String,
    /// The node that the file came from.
    pub node: Option<String>,
    pub states: Vec<ClusterState>,
}

/// Where and when an object was printed.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: u64,
    pub time: Option<Timestamp>,
}

impl Found {
    /// `body` needs no kind, name or namespace, and its nulls stand for what is not shown.
    pub fn add(&mut self, id: ObjectRef, mut body: Value, detail: Detail, place: Place) -> &mut Object {
        body["kind"] = id.kind.as_str().into();
        body["metadata"]["name"] = id.name.as_str().into();
        body["metadata"]["namespace"] = id.namespace.as_deref().into();
        values::drop_nulls(&mut body);
        let (path, line, taken_at) = (self.path.clone(), place.line, place.time);
        let (age, since_restart, lacks_header) = (None, None, false);
        let object = Object { id, body: body.into(), detail, taken_at, age, since_restart, lacks_header, path, line };
        match self.states.push_mut(ClusterState::Object(Arc::new(object))) {
            ClusterState::Object(object) => Arc::make_mut(object),
            _ => unreachable!("an object was pushed"),
        }
    }
}
