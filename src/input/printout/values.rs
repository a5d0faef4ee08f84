//! The ways in which kubectl prints single values.

use crate::model::duration::Duration;
use crate::model::time::Timestamp;
use crate::value::{Map, Value, map};

/// None for what stands in place of a value.
#[inline]
pub(super) fn shown(text: &str) -> Option<&str> {
    let is_placeholder = matches!(text, "" | "<none>" | "<unset>" | "<nil>" | "<unknown>" | "<pending>" | "<invalid>");
    (!is_placeholder).then_some(text)
}

/// The number that `text` begins with.
pub(super) fn count(text: &str) -> Option<i64> {
    text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())].parse().ok()
}

/// The number before `word`, as in `1 desired | 0 updated` or `2 Active (1 Ready)`.
pub(super) fn count_of(text: &str, word: &str) -> Option<i64> {
    text[..text.find(word)?].trim_end().rsplit([' ', '(']).next()?.parse().ok()
}

/// `1/3`.
pub(super) fn fraction(text: &str) -> Option<(i64, i64)> {
    let (part, whole) = text.split_once('/')?;
    Some((count(part)?, count(whole)?))
}

/// `5m10s`, `12d` or `2y40d`.
pub(super) fn age(text: &str) -> Option<Duration> {
    match text.split_once('y') {
        Some((years, "")) => Some(Duration::days(365) * years.parse::<u8>().ok()?.into()),
        Some((years, days)) => Some(Duration::days(365) * years.parse::<u8>().ok()?.into() + Duration::parse(days)?),
        None => Duration::parse(text),
    }
}

/// `4min 11s ago` from systemd, and `36 minutes ago` or `About an hour ago` from crictl.
pub(super) fn ago(text: &str) -> Option<Duration> {
    const UNITS: [(&str, Duration); 8] = [
        ("ms", Duration::millis(1)),
        ("s", Duration::seconds(1)),
        ("mi", Duration::minutes(1)),
        ("h", Duration::hours(1)),
        ("d", Duration::days(1)),
        ("w", Duration::days(7)),
        ("mo", Duration::days(30)),
        ("y", Duration::days(365)),
    ];
    let (mut total, mut amount) = (Duration::ZERO, 1);
    for word in text.strip_suffix(" ago")?.split(' ') {
        amount = count(word).unwrap_or(amount).min(1000);
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if let Some((_, length)) = UNITS.iter().find(|(start, _)| unit.starts_with(start)) {
            total = (total + *length * amount).min(Duration::days(36_500));
        }
    }
    Some(total)
}

/// `Fri, 13 Mar 2026 09:26:53 +0100`, written as the API would.
pub(super) fn time(text: &str) -> Option<String> {
    Timestamp::parse_rfc2822(text).map(|time| time.to_string())
}

pub(super) fn flag(text: &str) -> Option<bool> {
    [("true", true), ("false", false)].iter().find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|(_, flag)| *flag)
}

/// `a,b` or `[a b]`.
pub(super) fn list(text: &str) -> Vec<&str> {
    text.trim_matches(['[', ']']).split([',', ' ']).filter_map(shown).collect()
}

/// A port is a number or a name.
pub(super) fn port(text: &str) -> Value {
    text.parse::<i64>().map_or_else(|_| text.into(), Value::from)
}

/// From pairs such as `app=cart`.
pub(super) fn labels<'a>(pairs: impl IntoIterator<Item = &'a str>) -> Value {
    let pairs = pairs.into_iter().filter_map(|pair| pair.split_once('='));
    let labels: Map = pairs.map(|(key, value)| (key, value.into())).collect();
    if labels.is_empty() { Value::Null } else { labels.into() }
}

/// A workload's selector: `app=cart,tier in (web,api),!canary`.
pub(super) fn label_selector(text: &str) -> Value {
    let mut depth = 0;
    let terms = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    let (equalities, others): (Vec<_>, Vec<_>) = terms.filter_map(shown).partition(|term| term.contains('='));
    let expressions: Vec<_> = others.into_iter().map(requirement).collect();
    map! {"matchLabels": labels(equalities), "matchExpressions": (!expressions.is_empty()).then_some(expressions)}
}

/// `zone in (a,b)`, `zone notin [a, b]`, `zone` or `!zone`.
pub(super) fn requirement(term: &str) -> Value {
    match term.trim().splitn(3, ' ').collect::<Vec<_>>()[..] {
        [key, operator, values] => {
            let operator = if operator == "notin" { "NotIn".to_owned() } else { capitalised(operator) };
            map! {"key": key, "operator": operator, "values": list(values.trim_matches(['(', ')']))}
        }
        _ => match term.strip_prefix('!') {
            Some(key) => map! {"key": key, "operator": "DoesNotExist"},
            None => map! {"key": term, "operator": "Exists"},
        },
    }
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// `RWO,ROX`.
pub(super) fn access_modes(text: &str) -> Value {
    let in_full = |mode| match mode {
        "RWO" => "ReadWriteOnce",
        "ROX" => "ReadOnlyMany",
        "RWX" => "ReadWriteMany",
        "RWOP" => "ReadWriteOncePod",
        other => other,
    };
    list(text).into_iter().map(in_full).collect()
}

/// `shop/data`.
pub(super) fn claim_ref(text: &str) -> Option<Value> {
    text.split_once('/').map(|(namespace, name)| map! {"namespace": namespace, "name": name})
}

/// The `subsets` of an Endpoints object, from its ready addresses: `10.0.0.1:80,10.0.0.2:80 + 3 more...`.
pub(super) fn subsets(text: &str) -> Value {
    let (mut addresses, mut ports) = (Vec::new(), Vec::new());
    for endpoint in list(text.split(" + ").next().unwrap_or(text)) {
        let (ip, port) = endpoint.rsplit_once(':').unwrap_or((endpoint, ""));
        addresses.push(map! {"ip": ip.trim_matches(['[', ']'])});
        ports.extend(count(port).map(|port| map! {"port": port}));
    }
    for values in [&mut addresses, &mut ports] {
        values.sort_by_cached_key(Value::to_string);
        values.dedup();
    }
    if addresses.is_empty() {
        Value::Array(Vec::new())
    } else {
        Value::from([map! {"addresses": addresses, "ports": ports}])
    }
}

/// Says that an object is being deleted, where the time is not shown.
pub(super) fn deletion_timestamp(status: &str) -> Option<&'static str> {
    status.starts_with("Terminating").then_some("unknown")
}

pub(super) fn condition(name: &str, holds: bool) -> Value {
    map! {"type": name, "status": if holds { "True" } else { "False" }}
}

pub(super) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| {
                drop_nulls(member);
                !member.is_null()
            });
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
