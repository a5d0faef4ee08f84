//! A container's probes, in one shape whatever their protocol.

use super::object::list;
use crate::model::duration::Duration;
use crate::value::{Value, map};

/// A program may need this long to get ready, however impatient its probes are.
pub(super) const LEAST_TIME_TO_GET_READY: Duration = Duration::minutes(1);

/// `kind` is as the kubelet's Events write it, and `port` is a number wherever the container declares the name.
pub(super) fn probes(container: &Value) -> Vec<Value> {
    let kinds = [("Startup", "startupProbe"), ("Liveness", "livenessProbe"), ("Readiness", "readinessProbe")];
    let shown = |(kind, key): (&str, &str)| {
        let probe = &container[key];
        let (protocol, action) = action(probe)?;
        let named = list(&container["ports"]).iter().find(|it| it["name"].is_string() && it["name"] == action["port"]);
        let port = named.map_or(&action["port"], |named| &named["containerPort"]);
        let patience = patience(probe).to_string();
        Some(map! {"kind": kind, "protocol": protocol, "port": port, "path": &action["path"], "patience": patience})
    };
    kinds.into_iter().filter_map(shown).collect()
}

fn action(probe: &Value) -> Option<(&'static str, &Value)> {
    let http = if probe["httpGet"]["scheme"] == "HTTPS" { "https" } else { "http" };
    let actions = [(http, "httpGet"), ("grpc", "grpc"), ("tcp", "tcpSocket"), ("exec", "exec")];
    actions.into_iter().map(|(protocol, key)| (protocol, &probe[key])).find(|(_, action)| action.is_object())
}

/// How long after the container's start the probe gives up, at the latest.
fn patience(probe: &Value) -> Duration {
    let setting = |key: &str, default: i64| probe[key].as_i64().unwrap_or(default).clamp(0, 1_000_000);
    Duration::seconds(setting("initialDelaySeconds", 0) + setting("periodSeconds", 10) * setting("failureThreshold", 3))
}

/// None for a container that no probe holds back.
pub(super) fn time_to_get_ready(container: &Value) -> Option<Duration> {
    let holding_back = [&container["startupProbe"], &container["readinessProbe"]];
    let in_turn = holding_back.into_iter().filter(|probe| probe.is_object()).map(patience).reduce(|a, b| a + b)?;
    // Its author expects it to be up before it would be killed.
    let until_killed = Some(&container["livenessProbe"]).filter(|probe| probe.is_object()).map(patience);
    Some(in_turn.max(until_killed.unwrap_or_default()).max(LEAST_TIME_TO_GET_READY))
}
