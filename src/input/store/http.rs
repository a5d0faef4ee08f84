//! One store's address, with time-outs, retries and TLS.

use std::fs;
use std::io::{BufReader, Read};
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::http::{HeaderMap, Method, Request, Response, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::credentials::Credentials;
use crate::model::error::Error;
use crate::model::text::lossy;
use crate::model::time::Timestamp;

const ATTEMPTS: u32 = 5;
/// It doubles with each attempt.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// A server that asks for a longer pause is given up on.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: u64 = 512 << 20;
const MAX_COMPLAINT_BYTES: u64 = 64 << 10;
const SHOWN_COMPLAINT_CHARS: usize = 400;

pub(super) struct Client {
    agent: Agent,
    /// Without a final `/`.
    base: String,
    credentials: Credentials,
    pub timeout: Duration,
    stop: Arc<AtomicBool>,
}

pub(super) struct Answer {
    pub headers: HeaderMap,
    pub json: Value,
}

/// What to send.
pub(super) struct Call<'a> {
    pub method: Method,
    pub path: &'a str,
    pub headers: &'a [(&'a str, &'a str)],
    pub body: String,
}

pub(super) struct Failure {
    /// Where the server answered.
    pub status: Option<u16>,
    pub message: String,
    retry: Retry,
}

enum Retry {
    Never,
    Soon,
    After(Duration),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::new(failure.message)
    }
}

impl Failure {
    fn new(message: impl Into<String>, retry: Retry) -> Failure {
        Failure { status: None, message: message.into(), retry }
    }
}

impl Client {
    pub(super) fn new(url: &str, ca: Option<&Path>, timeout: Duration, stop: Arc<AtomicBool>) -> Result<Client, Error> {
        let host = host_of(url)?;
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(provider))
            .root_certs(ca.map_or(Ok(RootCerts::WebPki), certificates)?);
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("logtriage/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(timeout));
        // A proxy can't reach a port that `kubectl port-forward` opened here.
        if host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback()) {
            config = config.proxy(None);
        }
        let (agent, base) = (config.build().new_agent(), url.trim_end_matches('/').to_owned());
        Ok(Client { agent, base, credentials: Credentials::from_environment()?, timeout, stop })
    }

    /// Tries again while the store is busy or out of reach.
    pub(super) fn send(&self, call: &Call<'_>) -> Result<Answer, Failure> {
        let mut pause = Duration::ZERO;
        for attempt in 1.. {
            self.wait(pause)?;
            let mut failure = match self.send_once(call) {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            let backoff = FIRST_PAUSE * 2u32.pow(attempt - 1);
            match failure.retry {
                Retry::Never => return Err(failure),
                Retry::Soon => pause = backoff,
                Retry::After(asked) => pause = asked.max(backoff),
            }
            if pause > LONGEST_PAUSE {
                failure.message += &format!(" (it asks for a pause of {} s)", pause.as_secs());
                return Err(failure);
            } else if attempt == ATTEMPTS {
                failure.message += &format!(" (tried {ATTEMPTS} times)");
                return Err(failure);
            }
        }
        unreachable!("the last attempt returns")
    }

    pub(super) fn send_once(&self, call: &Call<'_>) -> Result<Answer, Failure> {
        let mut request = Request::builder().method(&call.method).uri(format!("{}{}", self.base, call.path));
        request = call.headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        request = self.credentials.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let request = request.body(call.body.as_str()).map_err(ureq::Error::from);
        let response = request.and_then(|request| self.agent.run(request)).map_err(|error| self.unanswered(&error))?;
        if !response.status().is_success() {
            return Err(self.refused(response));
        }
        let (head, body) = response.into_parts();
        match serde_json::from_reader(BufReader::new(body.into_reader().take(MAX_ANSWER_BYTES))) {
            Ok(json) => Ok(Answer { headers: head.headers, json }),
            Err(error) if error.is_io() => Err(self.unanswered(&std::io::Error::from(error).into())),
            Err(error) => Err(Failure::new(format!("the answer is not JSON ({error}); check the URL"), Retry::Never)),
        }
    }

    /// Text from the server, made fit for a report.
    pub(super) fn quote(&self, text: &str) -> String {
        let words = self.credentials.hide_in(text).split_whitespace().collect::<Vec<_>>().join(" ");
        words.chars().take(SHOWN_COMPLAINT_CHARS).collect()
    }

    fn wait(&self, pause: Duration) -> Result<(), Failure> {
        let end = Instant::now() + pause;
        while !self.stop.load(Ordering::Relaxed) {
            let Some(left) = end.checked_duration_since(Instant::now()) else { return Ok(()) };
            thread::sleep(left.min(Duration::from_millis(100)));
        }
        Err(Failure::new("interrupted", Retry::Never))
    }

    fn unanswered(&self, error: &ureq::Error) -> Failure {
        let text = self.quote(&error.to_string());
        match error {
            ureq::Error::Timeout(ureq::Timeout::Connect) => {
                Failure::new(format!("timed out connecting to {}", self.base), Retry::Never)
            }
            // The same query would only load the store again.
            ureq::Error::Timeout(_) => {
                let advice = "ask for a shorter window, or raise --store-timeout";
                Failure::new(format!("no answer within {:?}; {advice}", self.timeout), Retry::Never)
            }
            _ if text.contains("certificate") => {
                Failure::new(format!("{text}; for a private CA, add --store-ca FILE"), Retry::Never)
            }
            _ if text.contains("corrupt message") => {
                Failure::new(format!("{} does not answer in TLS; try http://", self.base), Retry::Never)
            }
            ureq::Error::Io(error) => Failure::new(format!("no answer from {}: {error}", self.base), Retry::Soon),
            ureq::Error::ConnectionFailed => Failure::new(format!("no answer from {}: {text}", self.base), Retry::Soon),
            _ => Failure::new(format!("no answer from {}: {text}", self.base), Retry::Never),
        }
    }

    fn refused(&self, response: Response<Body>) -> Failure {
        let (head, body) = response.into_parts();
        let mut complaint = Vec::new();
        // The status says enough if the body can't be read.
        let _ = body.into_reader().take(MAX_COMPLAINT_BYTES).read_to_end(&mut complaint);
        let reason = self.quote(&reason_in(&lossy(&complaint)));
        let message = match head.status.as_u16() {
            300..=399 => format!("{}: redirects are not followed; give the store's own URL", head.status),
            401 | 403 => format!("{}: {reason}; credentials come from the LOGTRIAGE_STORE_* variables", head.status),
            400 | 404 if ["no handler found", "page not found"].iter().any(|words| reason.contains(words)) => {
                format!("{}: {reason}; check the URL", head.status)
            }
            _ => format!("{}: {reason}", head.status),
        };
        let retry = match head.status.as_u16() {
            429 | 500 | 502 | 503 | 504 => asked_pause(&head.headers).map_or(Retry::Soon, Retry::After),
            _ => Retry::Never,
        };
        Failure { status: Some(head.status.as_u16()), message, retry }
    }
}

/// The URL is not quoted in the errors, since it may hold a password.
fn host_of(url: &str) -> Result<String, Error> {
    if url.contains('@') {
        return Err(Error::new(
            "the store's URL must not hold credentials; set LOGTRIAGE_STORE_USER and LOGTRIAGE_STORE_PASSWORD",
        ));
    }
    let is_plain = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")) && !url.contains(['?', '#']);
    let host = url.parse().ok().filter(is_plain).and_then(|uri| uri.host().map(str::to_owned));
    host.ok_or_else(|| Error::new("write the store's URL like https://logs.example.com:9200"))
}

fn certificates(path: &Path) -> Result<RootCerts, Error> {
    let pem = fs::read(path).map_err(|error| Error::new(format!("{}: {error}", path.display())))?;
    let certificate = |item| if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None };
    match &ureq::tls::parse_pem(&pem).filter_map(certificate).collect::<Vec<_>>()[..] {
        [] => Err(Error::new(format!("{}: holds no certificate in PEM form", path.display()))),
        all => Ok(RootCerts::new_with_certs(all)),
    }
}

/// `Retry-After` holds seconds or a date.
fn asked_pause(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("Retry-After")?.to_str().ok()?.trim();
    let until_date = || u64::try_from(Timestamp::parse_rfc2822(text)?.since(Timestamp::now()).as_micros()).ok();
    text.parse().map(Duration::from_secs).ok().or_else(|| until_date().map(Duration::from_micros))
}

/// OpenSearch wraps its reason in JSON, and Loki sends it bare.
fn reason_in(body: &str) -> String {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let places = ["/error/root_cause/0/reason", "/error/caused_by/reason", "/error/reason", "/error", "/message"];
    places.iter().find_map(|place| json.pointer(place)?.as_str()).unwrap_or(body).to_owned()
}

/// Makes any text one part of a path, or one value of a form.
pub(super) fn encoded(text: &str) -> String {
    percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
}
