//! The paths by which rules read objects, such as `owner.status.conditions[type=Ready].reason`.

use crate::model::spelling::suggestion;

/// The words that lead from an object to other objects. A word that ends in `:` is followed by a kind.
pub(crate) const RELATIONS: [&str; 15] = [
    "owner",
    "pods",
    "replicaSets",
    "node",
    "selectedNodes",
    "services",
    "workloads",
    "nearestWorkload",
    "called",
    "claims",
    "volume",
    "matchingVolumes",
    "storageClass",
    "every:",
    "everywhere:",
];

/// The words for what is worked out from an object.
pub(crate) const FINDINGS: [&str; 24] = [
    "kind",
    "name",
    "namespace",
    "health",
    "healthPhrase",
    "badCondition",
    "age",
    "timeInState",
    "ownerKind",
    "ownerName",
    "podLabels",
    "podSpec",
    "containers",
    "container",
    "containerStatus",
    "probes",
    "addresses",
    "unmatchedSelector",
    "untoleratedTaints",
    "role",
    "nearestLabels",
    "routes",
    "readyEndpoints",
    "listed:",
];

/// The fields at the top of the kinds that are read.
const TOP_FIELDS: [&str; 16] = [
    "apiVersion",
    "metadata",
    "spec",
    "status",
    "subsets",
    "endpoints",
    "ports",
    "addressType",
    "provisioner",
    "parameters",
    "reclaimPolicy",
    "volumeBindingMode",
    "allowVolumeExpansion",
    "imagePullSecrets",
    "secrets",
    "webhooks",
];

/// Brackets within brackets go no deeper.
const MAX_DEPTH: usize = 8;

#[derive(Debug, PartialEq)]
pub(crate) enum Step<'a> {
    /// A field, or one of the words above.
    Name(&'a str),
    /// `[example.com/tier]`: a field, whatever its name.
    Key(&'a str),
    /// `*`: the value of every field.
    EveryField,
    Count,
    First,
    /// `[path=a|b]` or `[path!=a]`: keeps some of the items.
    Filter {
        path: Vec<Step<'a>>,
        wanted: &'a str,
        is_negated: bool,
    },
}

pub(crate) fn parse(path: &str) -> Result<Vec<Step<'_>>, &'static str> {
    parse_within(path, 0)
}

fn parse_within(path: &str, depth: usize) -> Result<Vec<Step<'_>>, &'static str> {
    if depth > MAX_DEPTH {
        return Err("its brackets nest too deep");
    }
    let (mut steps, mut rest) = (Vec::new(), path);
    loop {
        let (name, mut tail) = rest.split_at(rest.bytes().take_while(|byte| !b".[]".contains(byte)).count());
        steps.push(match name {
            "" => return Err("one of its steps is empty"),
            "*" => Step::EveryField,
            "count" => Step::Count,
            "first" => Step::First,
            _ => Step::Name(name),
        });
        while let Some(opened) = tail.strip_prefix('[') {
            let end = find_outside_brackets(opened, ']').ok_or("a `[` has no `]`")?;
            steps.push(bracket(&opened[..end], depth)?);
            tail = &opened[end + 1..];
        }
        if tail.is_empty() {
            return Ok(steps);
        }
        rest = tail.strip_prefix('.').ok_or("a `]` has no `[`, or no `.` follows it")?;
    }
}

fn bracket(inside: &str, depth: usize) -> Result<Step<'_>, &'static str> {
    let Some(equals) = find_outside_brackets(inside, '=') else {
        let is_index = inside.bytes().all(|byte| byte.is_ascii_digit() || byte == b'*');
        return if is_index {
            Err("a list needs no index; `.first` gives its first item")
        } else {
            Ok(Step::Key(inside))
        };
    };
    let (path, wanted) = (&inside[..equals], &inside[equals + 1..]);
    if wanted.starts_with('=') {
        return Err("a filter is written with one `=`");
    }
    let (path, is_negated) = path.strip_suffix('!').map_or((path, false), |path| (path, true));
    Ok(Step::Filter { path: parse_within(path, depth + 1)?, wanted, is_negated })
}

fn find_outside_brackets(text: &str, sought: char) -> Option<usize> {
    let mut depth = 0;
    text.find(|next| {
        let is_found = next == sought && depth == 0;
        depth += i32::from(next == '[') - i32::from(next == ']');
        is_found
    })
}

/// Why a path is likely to find nothing. Only the steps taken from an object are known well enough to tell.
pub(crate) fn doubt(steps: &[Step<'_>]) -> Option<String> {
    for step in steps {
        match step {
            Step::Filter { path, .. } if let Some(doubt) = doubt(path) => return Some(doubt),
            Step::Filter { .. } | Step::First => {}
            Step::Name(name) => {
                let (word, kind) = name.split_at(name.find(':').map_or(name.len(), |colon| colon + 1));
                if word.ends_with(':') && !kind.starts_with(char::is_uppercase) {
                    return Some(format!("`{name}` names no kind; write it as the API does, such as `{word}Pod`"));
                }
                if !RELATIONS.contains(&word) {
                    return doubt_of_word(word);
                }
            }
            Step::Key(_) | Step::EveryField | Step::Count => break,
        }
    }
    None
}

fn doubt_of_word(word: &str) -> Option<String> {
    let known = || RELATIONS.into_iter().chain(FINDINGS).chain(TOP_FIELDS);
    if known().any(|known| known == word) {
        return None;
    }
    let fix =
        suggestion(word, known()).unwrap_or_else(|| format!("if it is a field at the top, write `first[{word}]`"));
    Some(format!("no object has `{word}`; {fix}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_hold_keys_and_filters_and_may_nest() {
        let label = vec![Step::Name("metadata"), Step::Name("labels"), Step::Key("example.com/tier")];
        let filter = Step::Filter { path: label, wanted: "a|b.c", is_negated: true };
        let steps = parse("pods[metadata.labels[example.com/tier]!=a|b.c].count");
        assert_eq!(steps, Ok(vec![Step::Name("pods"), filter, Step::Count]));
    }

    #[test]
    fn a_malformed_path_is_refused() {
        let deep = format!("{}b{}", "a[".repeat(5000), "=c]".repeat(5000));
        for path in ["", "spec.", "a..b", "a[b", "a]", "a[b]c", "a[0]", "a[*]", "a[]", "a[=b]", "a[b==c]", &deep] {
            assert!(parse(path).is_err(), "{path}");
        }
    }

    #[test]
    fn a_mistyped_word_is_doubted_wherever_an_object_is_at_hand() {
        let doubted = |path| doubt(&parse(path).unwrap()).unwrap_or_default();
        assert_eq!(doubted("ownr.name"), "no object has `ownr`; did you mean `owner`?");
        assert_eq!(doubted("owner.pods[helth=well]"), "no object has `helth`; did you mean `health`?");
        assert_eq!(doubted("node.first.staus"), "no object has `staus`; did you mean `status`?");
        assert!(doubted("every:pods").contains("names no kind"));
        for path in ["spec.anything", "every:Pod[health=well].count", "listed:Node", "probes[port=80]", "first[rules]"]
        {
            assert_eq!(doubted(path), "", "{path}");
        }
    }
}
