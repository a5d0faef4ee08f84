//! The commands. Their doc comments are the text of `--help` and of the man page.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand};

use super::args::{DatingArgs, RuleArgs, RulesCommand};
use super::cluster::ClusterArgs;
use super::main_command::MainArgs;
use super::output::complain;
use crate::model::spelling::suggestion;

const EXAMPLES: &str = "\
Examples:
  logtriage kube-apiserver.log
  logtriage bundle.tar.gz --since 2026-03-04T10:00:00Z --namespace shop
  kubectl logs -f deploy/operator | logtriage --follow
  logtriage kind-logs/ --baseline known.json --output junit=report.xml
  logtriage cluster --since 30m

Exit codes:
  0  everything was read and the gate holds
  1  an incident at or above --fail-on is not accepted
  2  the verdict can't be trusted: bad usage or rules, or input that was not read in full";

/// Finds the incidents in Kubernetes logs, and says what to do next
#[derive(Parser)]
#[command(name = "logtriage", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true,
    args_override_self = true, max_term_width = 110)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub main: MainArgs,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Scan a live cluster's pod logs, Events and objects, through your kubectl
    Cluster(Box<ClusterArgs>),
    /// List, write, check and test rules
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Print the parsed records as JSON Lines, unmasked
    Parse {
        /// Files, folders and archives; `-` or no path reads a pipe
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        dating: DatingArgs,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

/// Points out a first path that is more likely a mistyped command.
pub(super) fn warn_of_mistyping(paths: &[PathBuf]) {
    if let Some(word) = paths.first().filter(|path| *path != "-" && !path.exists()).and_then(|path| path.to_str()) {
        let fix = match word {
            "scan" => Some("to scan, give only the paths".to_owned()),
            _ => suggestion(word, Cli::command().get_subcommands().map(clap::Command::get_name)),
        };
        fix.inspect(|fix| complain(&format!("`{word}` is neither a path nor a command; {fix}")));
    }
}
