use std::borrow::Cow;

use super::{mask, mask_lines, names, next_word, pairs, phrases, shapes};

/// Each `{}` is a credential. They are put in at run time, so that no scanner takes this file for a leak.
const LEAKS: &[(&str, &str)] = &[
    ("Authorization: Bearer {}", "opensesame"),
    ("headers map[Authorization:[Basic {}] Accept:[*/*]]", "dXNlcjpwYXNz"),
    (r#"{"Authorization":["Bearer {}"]}"#, "abc"),
    ("sent bearer {} to the proxy", "made-up-value-17"),
    ("could not verify {}.", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln"),
    (r"body:\n{}", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln"),
    ("password={} user=app", "swordfish"),
    ("(password={}), then", "sword,fish;2"),
    ("Password: {} was refused", "swordfish"),
    (r#"password => "{}""#, "swordfish"),
    (r#"{"tls.key":"{}"}"#, "bWFkZS11cA"),
    ("sent header X-Api-Key: {}", "made-up-123"),
    ("using token {} for it", "9f86d081884c7d659a2feaa0"),
    ("curl -u admin:{} https://example.com", "swordfish"),
    ("K10c0ffee::server:{}", "swordfish"),
    (r#"{"auths":{"example.com":{"auth":"{}"}}}"#, "dXNlcjpwYXNz"),
    ("next=%2Flogin%3Fpassword%3D{}", "swordfish"),
    (r#"password="{}" user=app"#, r#"two \"quoted\" wörds"#),
    (r#"err="login: password=\"{}\" refused""#, r#"a\\\"b"#),
    (r#"{"user":"app","password": "{}"}"#, "ends in a backslash\\\\"),
    (r#"body="{\"client_secret\":\"{}\"}""#, "lower-case"),
    ("password='{}", "cut short"),
    ("  password: {}\n  user: app", "swordfish"),
    ("login with password: {} failed", "hunter2"),
    ("{User:app Password:{} Host:db}", "swordfish"),
    ("EnvVar{Name:DB_PASSWORD,Value:{},ValueFrom:nil,}", "swordfish"),
    (r#"{"name":"API_TOKEN","value":"{}"}"#, "swordfish"),
    ("DB_PASS={} JWT_SECRET={} SESSION_SECRET={}", "swordfish"),
    ("join --token {} --v 2", "swordfish"),
    (r#"["--password", "{}"]"#, "swordfish"),
    ("--api-key={}", "swordfish"),
    ("<user>app</user><password>{}</password>", "two words"),
    ("<SessionToken>{}</SessionToken>", "Zm9v/YmFy"),
    (r#"command "sh -c /usr/bin/mysqladmin ping -uroot -p{}" timed out"#, "swordfish"),
    ("mysql -u app -p'{}' shop", "two words"),
    ("docker login -u ci -p {} registry.example.com", "swordfish"),
    ("Command:[redis-cli -a {} ping]", "swordfish"),
    (r#"Get "https://example.com/a?token={}&page=2""#, "swordfish"),
    (r"https://example.com/a?sv=1\u0026sig={}\u0026sp=r", "Zm9vYmFy12%3D"),
    ("https://example.com/a?X-Amz-Signature={}&b=1", "0f3a9c1d77e2"),
    ("AccountName=a;AccountKey={};Suffix=b", "Zm9v/YmFy+1=="),
    (r#"secret="{}""#, "S3cr3t!"),
    ("key={}", "9f86d081884c7d659a2feaa0c55ad015"),
    ("rejected token: {}", "9f86d081884c7d65"),
    ("postgres://app:{}@db.example.com/app", "p@ssw0rd"),
    ("amqp://app:{}@queue/a", "Zm9v/YmFy"),
    ("redis://:{}@cache:6379", "12345"),
    ("https://{}@git.example.com/a.git", "9f86d081884c7d659a2f"),
    ("app:{}@tcp(db:3306)/app", "swordfish"),
    ("-----BEGIN EC PRIVATE KEY-----{}-----END EC PRIVATE KEY----- is bad", "\nTUFERQ\nVVA=\n"),
    ("-----BEGIN PRIVATE KEY-----{}", r"\nTUFERQ"),
    ("client-key-data: {}", "LS0tLS1CRUdJTiBNQURFIFVQ+a/b=="),
    ("joining with {}", "k3x9ab.0q2w3e4r5t6y7u8i"),
    ("oauth sha256~{}", "Zm9vYmFyMTIzNDU2Nzg5MA"),
    ("https://hooks.slack.com/services/{}", "T01/B02/made0up0value"),
    ("clone https://{}@git.example.com/a/b", "Made0Up0Tok"),
    ("clone https://{}@git.example.com/a/b", "made0up0token:x-oauth-basic"),
    ("denied X-Goog-Signature={} today", "0f3a9c1d77e2"),
    ("X-Hub-Signature-256: {}", "sha256=0f3a9c1d77e2"),
    (r#"1,"{""password"":""{}"",""user"":""app""}""#, "two words"),
    ("{&quot;password&quot;:&quot;{}&quot;}", "swordfish"),
    ("body=%7B%22password%22%3A%22{}%22%7D", "swordfish"),
    (r"{\u0022token\u0022:\u0022{}\u0022}", "swordfish"),
    (r#"{"value":"{}","name":"DB_PASSWORD"}"#, "swordfish"),
    (r#"{\"value\": \"{}\", \"key\": \"api_token\"}"#, "swordfish"),
    ("map[name:DB_PASSWORD value:{}]", "swordfish"),
    (r#"<property name="password" value="{}"/>"#, "swordfish"),
    ("[('user', 'app'), ('password', '{}')]", "swordfish"),
    ("password=b'{}'", "swordfish"),
    (r#""password" : "{}""#, "swordfish"),
    ("Password:\t{}", "swordfish"),
    ("Cookie: {} was sent", "theme=dark; sid=swordfish"),
    ("STATEMENT: ALTER ROLE app WITH PASSWORD '{}';", "swordfish"),
    ("CREATE USER app IDENTIFIED BY '{}'", "swordfish"),
    ("machine example.com login ci password {}", "sw0rdfish"),
    ("curl --user admin:{} https://example.com", "swordfish"),
    ("jdbc:oracle:thin:app/{}@db:1521/shop", "swordfish"),
    ("https://api.telegram.org/bot123456789:{}/getMe", "Made0Up0Made0Up0"),
    ("Authorization: Splunk {}", "made-up"),
    (r#"Config { password: Some("{}") }"#, "swordfish"),
    ("DB_PASSWORD_2={} DB_PW={} token_value={}", "swordfish"),
    (r#"logging in with password "{}" failed"#, "Made0Up0Word"),
    ("the token is {}", "Made0Up0Word"),
    ("[{DB_PASSWORD {} nil}]", "Made0Up0Word"),
    ("https://shop.webhook.office.com/{}", "webhookb2/0f3a@9c1d/IncomingWebhook/77e2"),
    ("read {} from the file", KEY_LINE),
];

const KEY_LINE: &str = "+WFkZSB1cCBmb3IgYSB0ZXN0LCBhbmQg/m8ga2V5IG9mIGFueSBraW5kIGF0IGFs";

/// Records, parted by `¶`, in which `{}` is a credential that only its neighbours give away.
const SPANNING: &[(&str, &str)] = &[
    ("-----BEGIN EC PRIVATE KEY-----¶{}¶{}¶-----END EC PRIVATE KEY-----¶done", "TUFERQ"),
    ("I0304 10:00:00.000000 1 a.go:7] {}¶I0304 10:00:00.000000 1 a.go:7] -----END PRIVATE KEY-----", "bWFkZQ=="),
    ("{}¶{}¶the server is done", KEY_LINE),
    ("- name: DB_PASSWORD¶  value: {}¶- name: PORT¶  value: http", "two words"),
    ("- name: PORT¶  value: http¶- value: '{}'¶  name: API_TOKEN", "swordfish"),
    ("{¶  \"name\": \"DB_PASSWORD\",¶  \"value\": \"{}\"¶},", "swordfish"),
    ("10:00:00 INFO - name: DB_PASSWORD¶10:00:00 INFO   value: {}¶10:00:01 INFO ready", "swordfish"),
    ("  value: {}¶- name: PORT", "swordfish"),
    ("- name: DB_PASSWORD¶  value: |¶    {}¶- name: PORT", "swordfish"),
    ("password: >-\n  {}¶  {}¶user: app", "swordfish"),
    ("args:¶- --password¶- {}¶- --verbose", "swordfish"),
    ("data:¶  url: {}¶  mode: fast¶kind: Secret", "bWFkZS11cA=="),
    ("\"data\": {¶  \"url\": \"{}\"¶},", "bWFkZS11cA=="),
    ("I0304 10:00:00.000000 1 a.go:7] password: |¶I0304 10:00:00.000000 1 a.go:7]   {}", "swordfish"),
    ("    - name: DB_PASSWORD¶-     value: {}¶+     value: {}¶    - name: PORT", "swordfish"),
    ("-----BEGIN RSA PRIVATE KEY-----¶Proc-Type: 4,ENCRYPTED¶¶{}", "TUFERQ"),
    ("sent Bearer¶ {}¶Password:¶{}", "Made0Up0Word"),
    ("stringData:¶  url: {}¶kind: Secret", "made up"),
];

const ORDINARY: &[&str] = &[
    r#"password="" user="app" {"token":"","user":"app"} signature=invalid"#,
    "DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false",
    "container 9f86d081884c7d659a2feaa0c55ad0159f86d081884c7d659a2feaa0c55ad015 is gone",
    r#"[{"name":"PORT","value":"http"},{"name":"DB_PASSWORD"}] Key:dedicated,Value:batch"#,
    r#"MountVolume.SetUp failed for volume "certs" : secret "web-tls" not found"#,
    r#""Unable to authenticate the request" err="[invalid bearer token, service account token has expired]""#,
    r#"secret="shop/web-tls" key="shop/cart-7d9c6b5f4-x2k8p" token="kube-system/bootstrap-token-k3x9ab""#,
    r#"volume "default-token-abcde" (UniqueName: "kubernetes.io/secret/0b1c-default-token-abcde")"#,
    r#"secret="web-tls" secretName=web-tls key=tls.crt Key:node.kubernetes.io/not-ready,Operator:Exists"#,
    r#"key:\"/registry/leases/kube-system/apiserver-6zqvxk3o7lq2c5w4hbnmy2d7fa\" "#,
    r#"failed to fetch token: Post "https://10.0.0.1:6443/api/v1/namespaces/a/serviceaccounts/b/token": EOF"#,
    "failed to fetch anonymous token: unexpected status: 401; failed to verify token: x509: unknown authority",
    "failed to sync secret cache: timed out; couldn't get secret: Unauthorized",
    "could not read password: permission denied",
    "password authentication failed for user app (using password: YES)",
    "Secret:nil,AutomountServiceAccountToken:*true,ServiceAccountToken:&Projection{Path:token,}",
    r#"--enable-bootstrap-token-auth="true" --token-auth-file=/etc/tokens.csv --private-key=/etc/sa.key --token="""#,
    "the flag --token is required; --password --verbose",
    r#"Bearer realm="https://auth.example.com/token", basic authentication is off"#,
    r#"events "worker.188f2c41d07a3be6" is forbidden; system.servicediscovery"#,
    "docker-pullable://web:1.2@sha256:9f86d081884c7d659a2feaa0c55ad015 example.com/get-token:v2",
    "https://10.0.0.1:6443/apis/users/a@example.com ssh://git@example.com/a.git https://[::1]:80/a@b",
    "docker run -u 1000:1000 web; journalctl -u kubelet; token default-token-abcde expired",
    "open /var/run/secrets/kubernetes.io/serviceaccount/token: input/output error",
    "oidc: token: expired an hour ago; Secret:(*v1.SecretVolumeSource)(nil)",
    "-----BEGIN CERTIFICATE-----",
    r#"the token is InvalidBearerToken; token "default-token-x2k8p" expired 2026-03-04T10:00:00Z; password file /etc/A1b2c3d4e5"#,
    "usage: add <user> <password> [flags]; <Key>web/index.html</Key>",
    "mysql -p shop; mysql -p$DB_PASSWORD; mysql --version && mkdir -pv /data; kubectl logs -p cart-0",
    "PWD=/home/app --- PASS: TestCart bypass=on",
    "EnvVar{Name:DB_PASSWORD,Value:,ValueFrom:&EnvVarSource{}} EnvVar{Name:PORT,Value:80}",
];

#[test]
fn credentials_go_and_the_text_around_them_stays() {
    for (shape, credential) in LEAKS {
        assert_eq!(mask(&shape.replace("{}", credential)), shape.replace("{}", "***"));
    }
}

#[test]
fn issued_keys_go_wherever_they_stand() {
    for prefix in ["AKIA", "AIza", "ghp_", "github_pat_", "glpat-", "xoxb-", "ya29."] {
        assert_eq!(mask(&format!("refused ({prefix}MADE0UP0MADE0UP0) twice")), "refused (***) twice");
    }
}

#[test]
fn ordinary_text_is_not_even_copied() {
    for text in ORDINARY {
        let masked = mask(text);
        assert!(matches!(masked, Cow::Borrowed(_)), "{masked}");
    }
}

#[test]
fn masking_twice_changes_nothing() {
    for (shape, credential) in LEAKS {
        let once = mask(&shape.replace("{}", credential)).into_owned();
        assert_eq!(mask(&once), once);
    }
}

#[test]
fn spliced_text_never_panics_and_a_password_before_it_still_goes() {
    let whole: String = LEAKS.iter().chain(SPANNING).map(|(shape, value)| shape.replace("{}", value) + "é ").collect();
    let characters: Vec<char> = whole.chars().chain(ORDINARY.concat().chars()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut text = String::from("password=\"canary\" ");
        for _ in 0..random.usize(1..12) {
            text.extend(characters[random.usize(..characters.len())..].iter().take(random.usize(1..60)));
        }
        assert!(!mask(&text).contains("canary"), "{text}");
        let records: Vec<&str> = text.split(['¶', 'é']).collect();
        assert_eq!(mask_lines(&records).len(), records.len());
    }
}

#[test]
fn a_credential_goes_where_only_another_record_tells_of_it() {
    for (shape, credential) in SPANNING {
        let records = shape.replace("{}", credential);
        assert_eq!(mask_lines(&Vec::from_iter(records.split('¶'))).join("¶"), shape.replace("{}", "***"));
    }
}

#[test]
fn every_part_of_a_key_is_hidden_wherever_the_records_are_cut() {
    let key = ["-----BEGIN PRIVATE KEY-----", KEY_LINE, KEY_LINE, "bWFkZQ==", "-----END PRIVATE KEY-----"];
    for length in 2..=key.len() {
        for records in key.windows(length) {
            assert!(mask_lines(records).iter().all(|line| line == "***" || line.starts_with("-----")), "{records:?}");
        }
    }
}

#[test]
fn ordinary_records_stay_beside_each_other() {
    assert_eq!(mask_lines(ORDINARY), ORDINARY);
}

/// Each word of the examples, as it stands and with one small change.
#[test]
fn the_quick_looks_rule_out_no_credential() {
    let examples = LEAKS.iter().map(|(text, secret)| text.replace("{}", secret));
    let names =
        names::examples().flat_map(|name| [format!("{name}=Xk3fQ9zLw27PbT5vRn8Y"), format!("{name} Xk3fQ9zLw2")]);
    let texts: Vec<String> = examples.chain(names).collect();
    let (mut random, mut by_shape, mut by_name) = (fastrand::Rng::with_seed(4), 0, 0);
    for round in 0..texts.len() * crate::input::tests::rounds(20) {
        let mut text = texts[round % texts.len()].clone();
        if round >= texts.len() {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            text.insert(at, random.choice(" ._-:/=+'1aB".chars().collect::<Vec<_>>()).unwrap());
        }
        for word in std::iter::successors(next_word(&text, 0), |word| next_word(&text, word.end)) {
            if shapes::find(&text, &word).is_some() {
                assert!(shapes::may_begin_in(&text, &word), "{} in {text}", &text[word]);
                by_shape += 1;
            }
            if pairs::find(&text, &word).or_else(|| phrases::find(&text, &word)).is_some() {
                assert!(names::may_be_known(&text.as_bytes()[word.clone()]), "{} in {text}", &text[word]);
                by_name += 1;
            }
        }
    }
    assert!(by_shape > 100 && by_name > 100, "{by_shape} were found by shape and {by_name} by name");
}
