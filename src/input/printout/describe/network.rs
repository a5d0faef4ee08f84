//! The descriptions of Services, their endpoints and network policies.

use super::common::any;
use super::section::Section;
use crate::input::printout::values::{count, label_selector, labels, list, port, shown};
use crate::value::{Value, map};

/// Each port has its own `Port:`, `TargetPort:` and perhaps `NodePort:` line.
pub(super) fn service(top: Section<'_>) -> Value {
    let mut ports: Vec<Value> = Vec::new();
    for line in top.children().filter(|line| line.key().ends_with("Port")) {
        let (name, address) = line.text().rsplit_once(' ').unwrap_or(("", line.text()));
        let (number, protocol) = address.split_once('/').unwrap_or((address, "TCP"));
        match (line.key(), ports.last_mut()) {
            ("Port", _) => ports.push(map! {"name": shown(name.trim()), "port": count(number), "protocol": protocol}),
            ("TargetPort", Some(last)) => last["targetPort"] = port(number),
            ("NodePort", Some(last)) => last["nodePort"] = count(number).into(),
            _ => {}
        }
    }
    map! {"spec": map! {
        "selector": labels(list(top.at("Selector").text())),
        "type": top.get("Type"),
        "clusterIP": top.get("IP"),
        "externalName": top.get("External Name"),
        "ports": ports,
    }}
}

fn port_rows(table: Section<'_>) -> Option<Vec<Value>> {
    any(table.children().filter_map(|row| match row.line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, number, protocol] => Some(map! {"name": shown(name), "port": count(number)?, "protocol": protocol}),
        _ => None,
    }))
}

/// Each subset is three lines at one depth: its ready addresses, its others, and its ports.
pub(super) fn endpoints(top: Section<'_>) -> Value {
    let mut subsets: Vec<Value> = Vec::new();
    for line in top.at("Subsets").children() {
        let addresses = || any(list(line.text()).into_iter().map(|ip| map! {"ip": ip}));
        match (line.key(), subsets.last_mut()) {
            ("Addresses", _) => subsets.push(map! {"addresses": addresses()}),
            ("NotReadyAddresses", Some(last)) => last["notReadyAddresses"] = addresses().into(),
            ("Ports", Some(last)) => last["ports"] = port_rows(line).into(),
            _ => {}
        }
    }
    map! {"subsets": subsets}
}

pub(super) fn endpoint_slice(top: Section<'_>) -> Value {
    let endpoints = top.at("Endpoints").children().map(|endpoint| {
        let target = endpoint.get("TargetRef").and_then(|target| target.split_once('/'));
        map! {
            "addresses": list(endpoint.text()),
            "conditions": map! {"ready": endpoint.at("Conditions").flag("Ready")},
            "targetRef": target.map(|(kind, name)| map! {"kind": kind, "name": name}),
            "nodeName": endpoint.get("NodeName"),
        }
    });
    let (address_type, endpoints) = (top.get("AddressType"), endpoints.collect::<Vec<_>>());
    map! {"addressType": address_type, "ports": port_rows(top.at("Ports")), "endpoints": endpoints}
}

/// A direction that allows nothing has an empty list of rules. Of the rules that allow something, only the ports.
pub(super) fn policy(top: Section<'_>) -> Option<Value> {
    let spec = top.at("Spec");
    let rules = |key| {
        let lines: Vec<_> = spec.at(key).items().collect();
        let allowed =
            lines.split(|line| line.starts_with("-----")).filter(|rule| rule.iter().any(|line| line.contains("Port:")));
        let port_of = |line: &&str| {
            let (number, protocol) = line.strip_prefix("To Port: ")?.split_once('/')?;
            Some(map! {"port": port(number), "protocol": protocol})
        };
        let rules: Vec<_> = allowed.map(|rule| map! {"ports": any(rule.iter().filter_map(port_of))}).collect();
        spec.at(key).exists().then_some(rules)
    };
    let selector = spec.get("PodSelector")?;
    Some(map! {"spec": map! {
        "podSelector": label_selector(if selector.starts_with("<none>") { "" } else { selector }),
        "policyTypes": spec.get("Policy Types").map(list),
        "ingress": rules("Allowing ingress traffic"),
        "egress": rules("Allowing egress traffic"),
    }})
}
