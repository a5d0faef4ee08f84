//! Finds the incidents in captured Kubernetes logs.
//!
//! Load a [`RuleSet`], give it to a [`Scanner`], and read the [`Report`]. In a test suite, one assertion covers a
//! whole cluster's logs, and a report prints as the text that the command shows:
//!
//! ```
//! use logtriage::{RuleSet, Scanner, Severity};
//!
//! let scanner = Scanner::new(RuleSet::builtin());
//!
//! let healthy = "I0304 10:00:01.000000 1 main.go:9] all is well\n";
//! let report = scanner.scan_reader("operator.log", healthy.as_bytes());
//! assert!(report.gate.passed, "{report}");
//!
//! let broken = "E0304 10:00:02.000000 1 main.go:7] listen tcp :8080: bind: address already in use\n";
//! let report = scanner.scan_reader("operator.log", broken.as_bytes());
//! assert!(!report.gate.passed);
//! assert_eq!(report.incidents[0].rule, "port-in-use");
//! assert!(report.incidents[0].severity >= Severity::High);
//! ```
//!
//! Assert on `report.gate.passed` rather than on an empty list of incidents: it is also false when the input could
//! not be read, and it is true where there is only harmless noise.

#![warn(missing_docs)]

mod authoring;
#[doc(hidden)]
pub mod cli;
mod cluster;
mod compare;
mod facts;
mod format;
mod gate;
mod input;
mod judge;
mod lanes;
mod mask;
mod model;
mod regexes;
mod report;
mod rule;
mod run;
mod scan;
mod test_report;
mod value;
mod yaml;

pub use model::error::Error;
pub use model::incident::{Evidence, Incident};
pub use model::object::ObjectRef;
pub use model::report::{Gate, Problem, Report, Unexplained};
pub use model::severity::{Severity, State};
pub use model::time::Timestamp;
pub use rule::RuleSet;
pub use run::scanner::Scanner;
