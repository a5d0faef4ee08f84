//! Follows an address to the Service that has it.

use std::sync::Arc;

use super::inventory::{Inventory, only};
use super::object::{Object, list, text};
use super::services::is_alike;
use crate::value::{Value, map};

/// How the name of a variable that holds an address ends. Other values are left alone, since they may be secrets.
const ADDRESS_WORDS: [&str; 7] = ["ADDR", "ADDRESS", "HOST", "URL", "URI", "ENDPOINT", "DSN"];

impl Inventory {
    /// The Service or pod at an address such as `db:5432`, `http://db.shop.svc/x` or `10.96.0.7:80`.
    ///
    /// A bare name is looked up in the caller's `namespace`.
    pub(crate) fn called(&self, address: &str, namespace: Option<&str>) -> Option<&Arc<Object>> {
        let (host, _) = host_and_port(address);
        if host.parse::<std::net::IpAddr>().is_ok() {
            let service = self.all("Service", None).into_iter().find(|it| it.at("/spec/clusterIP") == host);
            return service
                .or_else(|| only(self.all("Pod", None).into_iter().filter(|it| it.at("/status/podIP") == host)));
        }
        let labels: Vec<&str> = host.split('.').take_while(|label| *label != "svc").collect();
        match labels[..] {
            [name] => self.find("Service", namespace, name),
            // The last is a pod of a headless Service.
            [name, namespace] | [_, name, namespace] => self
                .find("Service", Some(namespace), name)
                .filter(|it| it.namespace().is_some() || host.contains(".svc")),
            _ => None,
        }
    }

    /// The addresses within the cluster that a pod's environment names, and what stands at each.
    pub(super) fn addresses(&self, holder: &Object) -> Vec<Value> {
        let variables = holder.containers().flat_map(|container| list(&container["env"]));
        let address = |variable: &Value| {
            let (name, value) = (text(&variable["name"])?, text(&variable["value"])?);
            let (host, port) = host_and_port(value);
            let is_meant = ADDRESS_WORDS.iter().any(|word| name.to_ascii_uppercase().ends_with(word));
            let is_socket = value.starts_with('/') || value.starts_with("unix:") || value.starts_with("file:");
            if !is_meant || is_socket || !is_name_of_service(host) {
                return None;
            }
            let namespace = host.split('.').nth(1).or(holder.namespace());
            let service = self.called(host, holder.namespace());
            let ports = service.map_or(&[][..], |service| service.list("/spec/ports"));
            let ports: Vec<i64> = ports.iter().filter_map(|it| it["port"].as_i64()).collect();
            let reaches = match service {
                None if self.is_listed("Service", namespace) => "no-service",
                None => "unknown",
                Some(service) if is_proxied(service) && port.is_some_and(|it| !ports.contains(&it)) => "wrong-port",
                Some(_) => "yes",
            };
            let nearest = service.or_else(|| self.nearest_service(host, port, namespace)).map(|it| &it.id.name);
            Some(map! {
                "variable": name, "host": host, "port": port, "reaches": reaches, "service": nearest, "servicePorts": ports,
            })
        };
        variables.filter_map(address).collect()
    }

    /// The Service that a name which none has was likeliest meant for: one that is spelt alike and has the port.
    fn nearest_service(&self, host: &str, port: Option<i64>, namespace: Option<&str>) -> Option<&Arc<Object>> {
        let name = host.split('.').next()?;
        let has_port =
            |it: &Object| port.is_none() || it.list("/spec/ports").iter().any(|it| it["port"].as_i64() == port);
        let alike = self.all("Service", namespace).into_iter().filter(|it| is_alike(name, &it.id.name) && has_port(it));
        alike.min_by_key(|service| strsim::osa_distance(name, &service.id.name))
    }
}

/// Other names may be those of machines outside the cluster.
fn is_name_of_service(host: &str) -> bool {
    let is_name = host.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b".-".contains(&byte));
    let is_local = matches!(host.split('.').collect::<Vec<_>>()[..], [_] | [_, _, "svc", ..]);
    is_name && is_local && host.starts_with(char::is_alphabetic) && !matches!(host, "localhost" | "true" | "false")
}

/// The name of a headless or external Service leads to any port.
fn is_proxied(service: &Object) -> bool {
    service.text("/spec/clusterIP").is_some_and(|address| address != "None") && !service.list("/spec/ports").is_empty()
}

fn host_and_port(address: &str) -> (&str, Option<i64>) {
    let authority = address.split_once("://").map_or(address, |(_, rest)| rest).trim_start_matches('/');
    let authority = authority.rsplit('@').next().unwrap_or_default().split(['/', '?', ',']).next().unwrap_or_default();
    let (host, port) = match authority.strip_prefix('[') {
        Some(bracketed) => bracketed.split_once(']').unwrap_or((bracketed, "")),
        None => authority.split_once(':').unwrap_or((authority, "")),
    };
    (host.trim_end_matches('.'), port.trim_start_matches(':').parse().ok())
}
