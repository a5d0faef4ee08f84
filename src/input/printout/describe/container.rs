//! One container in the description of a pod or of a template.

use super::common::any;
use super::section::Section;
use crate::input::printout::values::{count, port, shown};
use crate::mask::{MASK, mask, mask_variable};
use crate::value::{Map, Value, map};

const PROBE_SETTINGS: [(&str, &str); 5] = [
    ("delay=", "initialDelaySeconds"),
    ("timeout=", "timeoutSeconds"),
    ("period=", "periodSeconds"),
    ("#success=", "successThreshold"),
    ("#failure=", "failureThreshold"),
];

pub(super) fn spec(container: Section<'_>) -> Value {
    let words = |key| any(container.at(key).items().map(mask));
    map! {
        "name": container.key(),
        "image": container.get("Image"),
        "ports": ports(container),
        "command": words("Command"),
        "args": words("Args"),
        "resources": map! {"limits": container.at("Limits").to_map(), "requests": container.at("Requests").to_map()},
        "livenessProbe": container.get("Liveness").and_then(probe),
        "readinessProbe": container.get("Readiness").and_then(probe),
        "startupProbe": container.get("Startup").and_then(probe),
        "envFrom": any(container.at("Environment Variables from").items().filter_map(variable_source)),
        "env": any(container.at("Environment").children().map(variable)),
        "volumeMounts": any(container.at("Mounts").items().filter_map(mount)),
    }
}

/// None for a container that the kubelet has not reported on.
pub(super) fn status(container: Section<'_>) -> Option<Value> {
    Some(map! {
        "name": container.key(),
        "image": container.get("Image"),
        "containerID": container.get("Container ID"),
        "state": state(container.at("State"))?,
        "lastState": state(container.at("Last State")),
        "ready": container.flag("Ready"),
        "restartCount": container.count("Restart Count"),
    })
}

fn state(state: Section<'_>) -> Option<Value> {
    let details = map! {
        "reason": state.get("Reason"),
        "message": state.get("Message").map(str::trim_end),
        "exitCode": state.get("Exit Code").and_then(|code| code.parse::<i64>().ok()),
        "signal": state.count("Signal"),
        "startedAt": state.time("Started"),
        "finishedAt": state.time("Finished"),
    };
    Some(Map::from_iter([(shown(state.text())?.to_lowercase(), details)]).into())
}

/// `8080/TCP, 9090/TCP (metrics)`.
fn ports(container: Section<'_>) -> Option<Vec<Value>> {
    let listed = |one, many| container.get(one).or(container.get(many)).into_iter().flat_map(|all| all.split(", "));
    let mut host_ports = listed("Host Port", "Host Ports").map(count);
    any(listed("Port", "Ports").filter_map(|text| {
        let (number, rest) = text.split_once('/')?;
        let (protocol, name) = rest.split_once(" (").unwrap_or((rest, ""));
        let host_port = host_ports.next().flatten().filter(|port| *port != 0);
        let name = shown(name.trim_end_matches(')'));
        Some(map! {"containerPort": count(number)?, "protocol": protocol, "name": name, "hostPort": host_port})
    }))
}

/// `http-get http://:8080/ready delay=5s timeout=1s period=10s #success=1 #failure=3`.
fn probe(text: &str) -> Option<Value> {
    let (action, settings) = text.split_at(text.rfind(" delay=")?);
    let mut probe = map! {};
    for setting in settings.split_ascii_whitespace() {
        let value = |(name, key): &(&str, &'static str)| Some((*key, count(setting.strip_prefix(name)?)?));
        PROBE_SETTINGS.iter().find_map(value).into_iter().for_each(|(key, value)| probe[key] = value.into());
    }
    match action.trim_end().split_once(' ')? {
        ("http-get", url) => {
            let (scheme, rest) = url.split_once("://")?;
            let (address, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            let (host, number) = address.rsplit_once(':')?;
            let (scheme, path) = (scheme.to_uppercase(), shown(path).map(mask));
            probe["httpGet"] = map! {"scheme": scheme, "host": shown(host), "port": port(number), "path": path};
        }
        ("tcp-socket", address) => {
            let (host, number) = address.rsplit_once(':')?;
            probe["tcpSocket"] = map! {"host": shown(host), "port": port(number)};
        }
        ("grpc", address) => probe["grpc"] = map! {"port": count(address.split_once(':')?.1)},
        ("exec", command) => {
            let command = mask(command.strip_prefix('[')?.strip_suffix(']')?);
            probe["exec"] = map! {"command": command.split(' ').collect::<Vec<_>>()};
        }
        _ => {}
    }
    Some(probe)
}

fn variable(variable: Section<'_>) -> Value {
    let (name, text) = (variable.key(), variable.text());
    let remark = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')).map_or("", |(_, remark)| remark);
    let source = match text.split('\'').collect::<Vec<_>>()[..] {
        ["<set to the key ", key, kind, object, rest] => {
            let reference = if kind.contains("secret") { "secretKeyRef" } else { "configMapKeyRef" };
            map! {reference: map! {"name": object, "key": key, "optional": rest.ends_with("true")}}
        }
        _ if let Some(path) = remark.strip_prefix("v1:") => map! {"fieldRef": map! {"fieldPath": path}},
        _ if remark.starts_with("limits.") || remark.starts_with("requests.") => {
            map! {"resourceFieldRef": map! {"resource": remark}}
        }
        // A value of several lines is a file, and perhaps a key.
        _ if variable.children().next().is_some() => return map! {"name": name, "value": MASK},
        _ => return map! {"name": name, "value": mask_variable(name, text)},
    };
    map! {"name": name, "valueFrom": source}
}

/// `settings  ConfigMap  Optional: false`.
fn variable_source(text: &str) -> Option<Value> {
    let mut words = text.split_whitespace();
    let name = words.next()?;
    let reference = if words.next()? == "Secret" { "secretRef" } else { "configMapRef" };
    Some(map! {reference: map! {"name": name, "optional": text.ends_with("true")}})
}

/// `/data from data (ro,path="db")`.
fn mount(text: &str) -> Option<Value> {
    let (path, rest) = text.rsplit_once(" from ")?;
    let (name, options) = rest.split_once(" (")?;
    let sub_path = options.split('"').nth(1);
    Some(map! {"mountPath": path, "name": name, "readOnly": options.starts_with("ro"), "subPath": sub_path})
}
