//! Whether each port of a Service leads to a port of its pods.

use super::inventory::Inventory;
use super::object::{Detail, Object, list, text};
use super::probes::probes;
use crate::value::{Value, map};

impl Inventory {
    /// Each port with `reaches`: `yes`, `wrong-port`, `wrong-protocol` or `unknown`.
    pub(super) fn routes(&self, service: &Object) -> Vec<Value> {
        let pods = self.selected_pods(service);
        let holders: Vec<&Object> = pods.iter().map(|pod| self.spec_holder(pod)).collect();
        let has_ready_pod = pods.iter().any(|pod| pod.has_condition("Ready", "True"));
        let route = |port: &Value| {
            let target = &port["targetPort"];
            let reaches = match target {
                Value::Number(_) => reaches_number(port, &holders),
                Value::String(_) if holders.iter().any(|holder| shows_port_names(holder)) => {
                    reaches_name(port, &holders)
                }
                // The control plane has resolved the name, if it could be.
                Value::String(_) if has_ready_pod && self.has_no_endpoint_port(service) => "wrong-port",
                _ => "unknown",
            };
            map! {"port": &port["port"], "targetPort": target, "protocol": protocol(port), "reaches": reaches}
        };
        service.list("/spec/ports").iter().map(route).collect()
    }

    fn has_no_endpoint_port(&self, service: &Object) -> bool {
        let endpoints = self.find("Endpoints", service.namespace(), &service.id.name);
        endpoints.is_some_and(|it| it.list("/subsets").iter().all(|subset| list(&subset["ports"]).is_empty()))
    }
}

fn protocol(port: &Value) -> &str {
    text(&port["protocol"]).unwrap_or("TCP")
}

fn declared<'a>(holders: &[&'a Object]) -> Vec<&'a Value> {
    holders.iter().flat_map(|holder| holder.containers()).flat_map(|container| list(&container["ports"])).collect()
}

/// `kubectl describe` prints them only since 1.33.
fn shows_port_names(holder: &Object) -> bool {
    holder.detail == Detail::Whole || declared(&[holder]).iter().any(|port| port["name"].is_string())
}

fn reaches_name(port: &Value, holders: &[&Object]) -> &'static str {
    let mut named = declared(holders);
    named.retain(|own| own["name"] == port["targetPort"]);
    by_protocol(port, &named).unwrap_or("wrong-port")
}

/// A program may listen on a port that it does not declare, so any other sign of the number is enough for doubt.
fn reaches_number(port: &Value, holders: &[&Object]) -> &'static str {
    let (target, mut same) = (&port["targetPort"], declared(holders));
    same.retain(|own| own["containerPort"] == *target);
    let number = target.to_string();
    let mentions = |container: &Value| {
        let words = list(&container["command"]).iter().chain(list(&container["args"]));
        let mut settings = words.chain(list(&container["env"]).iter().map(|it| &it["value"])).filter_map(text);
        // An address with a host in it is somebody else's.
        let listens = |setting: &str| {
            setting.match_indices(&number).any(|(at, _)| {
                let (before, after) = (&setting[..at], &setting[at + number.len()..]);
                let is_remote = before.strip_suffix(':').is_some_and(|host| host.ends_with(char::is_alphabetic));
                !is_remote && !before.ends_with(char::is_numeric) && !after.starts_with(char::is_numeric)
            })
        };
        settings.any(listens) || probes(container).iter().any(|probe| probe["port"] == *target)
    };
    // A sidecar's ports say nothing of a program that declares none.
    let is_silent = |holder: &&Object| holder.containers().next().is_none_or(|main| list(&main["ports"]).is_empty());
    let is_in_doubt = || holders.iter().all(is_silent) || holders.iter().flat_map(|it| it.containers()).any(mentions);
    by_protocol(port, &same).unwrap_or_else(|| if is_in_doubt() { "unknown" } else { "wrong-port" })
}

/// None if no declared port is the target.
fn by_protocol(port: &Value, targets: &[&Value]) -> Option<&'static str> {
    let agrees = targets.iter().map(|own| protocol(own) == protocol(port)).max()?;
    Some(if agrees { "yes" } else { "wrong-protocol" })
}
