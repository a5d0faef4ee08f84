//! The `rules` commands.

use std::io::{self, IsTerminal, Read};

use super::args::{ListFormat, RuleArgs, RuleFiles, RulesCommand};
use super::output::{print_lines, to_stdout};
use super::{settings, setup};
use crate::authoring::{catalogue, examples, lint, scaffold, why};
use crate::gate::Outcome;
use crate::model::error::Error;
use crate::model::text::lossy;
use crate::rule::pack::Rule;
use crate::rule::{self, RuleSet};
use crate::run::scanner::Scanner;

pub(super) fn run(command: &RulesCommand) -> Result<Outcome, Error> {
    match command {
        RulesCommand::List { format, rules } => {
            let rules = load(rules)?;
            match format {
                ListFormat::Text => print_lines(&catalogue::table(&rules))?,
                ListFormat::Json => to_stdout(|out| writeln!(out, "{:#}", catalogue::json(&rules)))?,
                ListFormat::Markdown => print_lines(&catalogue::markdown(&rules))?,
            }
        }
        RulesCommand::Show { id, rules } => {
            let rules = load(rules)?;
            print_lines(&catalogue::show(&rules, rules.get(id)?))?;
        }
        RulesCommand::Check(files) => check(files)?,
        RulesCommand::Test(files) => return test(files),
        RulesCommand::New { line } => {
            let yaml = scaffold::rule_for(&line_or_stdin(line.as_deref())?);
            let yaml = yaml.ok_or_else(|| Error::new("the line has no fixed words to match on"))?;
            to_stdout(|out| out.write_all(yaml.as_bytes()))?;
        }
        RulesCommand::Why { id, line, rules } => {
            let scanner = Scanner::new(load(rules)?);
            let rule = scanner.rules.get(id)?;
            let (explanation, fires) = why::explain(&scanner, rule, line_or_stdin(line.as_deref())?.as_bytes());
            print_lines(&explanation)?;
            return Ok(if fires { Outcome::Passed } else { Outcome::Failed });
        }
        RulesCommand::Schema => to_stdout(|out| out.write_all(rule::SCHEMA.as_bytes()))?,
    }
    Ok(Outcome::Passed)
}

fn load(args: &RuleArgs) -> Result<RuleSet, Error> {
    setup::rules(args, &settings::config(args)?.rules, RuleSet::builtin_from_source)
}

/// The given files take the place of the configuration's.
fn load_files(RuleFiles { paths, rules }: &RuleFiles) -> Result<RuleSet, Error> {
    if paths.is_empty() { load(rules) } else { setup::rules(rules, paths, RuleSet::builtin_from_source) }
}

/// The user's rules, or with none, the built-in ones.
fn under_test(rules: &RuleSet) -> impl Iterator<Item = &Rule> {
    let has_own = rules.pack.rules().any(|rule| rule.since.is_none());
    rules.pack.rules().filter(move |rule| rule.since.is_none() || !has_own)
}

fn check(files: &RuleFiles) -> Result<(), Error> {
    let rules = load_files(files)?;
    let warnings: Vec<_> = under_test(&rules).flat_map(|rule| lint::warnings(&rules, rule)).collect();
    let listed: String = warnings.iter().map(|warning| format!("warning: {warning}\n")).collect();
    print_lines(&format!("{listed}rules: {} valid, {} warnings", under_test(&rules).count(), warnings.len()))
}

fn test(files: &RuleFiles) -> Result<Outcome, Error> {
    let scanner = Scanner::new(load_files(files)?);
    let examples::Results { run, failures } = examples::run(&scanner, under_test(&scanner.rules));
    if run == 0 {
        return Err(Error::new("these rules have no examples, so nothing was tested; add `examples: {fires: [LINE]}`"));
    }
    let listed: String = failures.iter().map(|failure| format!("{failure}\n")).collect();
    print_lines(&format!("{listed}examples: {} passed, {} failed", run - failures.len(), failures.len()))?;
    Ok(if failures.is_empty() { Outcome::Passed } else { Outcome::Failed })
}

fn line_or_stdin(line: Option<&str>) -> Result<String, Error> {
    if let Some(line) = line.filter(|line| *line != "-") {
        return Ok(line.to_owned());
    }
    if io::stdin().is_terminal() {
        eprintln!("Paste the log line, then press Enter and Ctrl-D.");
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).map_err(|error| Error::new(format!("standard input: {error}")))?;
    Ok(lossy(&bytes).into_owned())
}
