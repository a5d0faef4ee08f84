# What an application logs when a database, a queue or another service fails it.

define:
  - &logs 'Read what the caller logged around it: `kubectl -n {origin.namespace} logs {origin.pod} -c {origin.container}`'
  - &settings 'See which address and credentials it was given: `kubectl -n {origin.namespace} describe pod {origin.pod}`'

rules:
  - id: dependency-unreachable
    since: 2
    title: Application cannot reach a service it depends on
    severity: low
    at_end: medium
    tags: [application, network]
    nature: repeats
    provides: [container-exit]
    links: https://kubernetes.io/docs/tasks/debug/debug-application/debug-service/
    explanation: >-
      A program could not open a connection. A refusal means that the address was reached and nothing listens
      there, or that its Service has no ready pod. A time-out means that the packets were dropped on the way.
    match:
      any:
        - regex:
            - 'dial tcp[46]? (?<host>[\w.-]+):(?<port>\d+): (?:connect: (?:connection refused|connection timed out|no route to host)|i/o timeout)'
            - 'connect (?:ECONNREFUSED|ETIMEDOUT|EHOSTUNREACH) (?<host>[\w.:-]+):(?<port>\d+)'
            - 'Connection to (?<host>[\w.-]+):(?<port>\d+) refused\. Check that the hostname'
            - 'connection to server at \\?"(?<host>[\w.-]+)\\?"(?: \(\S+\))?, port (?<port>\d+) failed: (?:Connection refused|Connection timed out|No route to host|timeout expired)'
            - 'connect to (?:MySQL )?server on ''(?<host>[\w.-]+)(?::(?<port>\d+))?'''
            - 'No (?:servers|instances) available for (?:service: )?(?<host>[\w.-]+)'
            - 'UnableToConnect on (?<host>[\w.-]+):(?<port>\d+)'
            - 'Error \d+ connecting to (?<host>[\w.-]+):(?<port>\d+)'
            - '(?:Could not|Unable to) connect to Redis at (?<host>[\w.-]+):(?<port>\d+)'
            - 'ConnectionPool\(host=''(?<host>[\w.-]+)'', port=(?<port>\d+)\).*(?:Failed to establish a new connection|ConnectTimeoutError)'
            - 'Connect to (?:\w+://)?(?<host>[\w.-]+):(?<port>\d+) (?:\[[^\]]*\] )?failed: (?:Connection refused|[Cc]onnect(?:ion)? timed out)'
            - 'Connection (?:refused|timed out): (?:no further information: )?(?<host>[\w.-]*)/[\w.<>]+:(?<port>\d+)'
            - 'Connection refused \((?<host>[\w.-]+):(?<port>\d+)\)'
            - 'Failed to open TCP connection to (?<host>[\w.-]+):(?<port>\d+)'
            - 'Failed to connect to (?<host>[\w.-]+) port (?<port>\d+)'
            - 'failed to connect to all addresses(?:.*ipv4:(?<host>[\d.]+):(?<port>\d+))?'
            - 'can''t connect to remote host \((?<host>[\w.-]+)\)'
          not: &told-elsewhere
            any:
              - level: [debug]
              # The kubelet's probes, and calls of the control plane, have rules of their own.
              - contains: [probe failed, Probe failed, failed calling webhook]
              - regex: ':(?:53|443|2379|2380|6443|8443|9345|10248|10250)(?::| refused)\W*(?:connect: |i/o timeout)'
        # An address in a workload's environment that just misses a Service.
        - object:
            kind: [Deployment, StatefulSet, DaemonSet]
            addresses[reaches=no-service|wrong-port][service.count=1].first.host: {regex: '(?<host>.+)'}
        # These drivers do not say which address they tried.
        - contains:
            - Communications link failure
            - 'ConnectException: Connection refused'
            - 'ConnectException: Connection timed out'
            - NoRouteToHostException
            - ConnectionRefusedError
            - ServerSelectionTimeoutError
            - MongoSocketOpenException
            - It was not possible to connect to the redis server
            - 'could not connect to server: Connection refused'
            - 'tcp connect error: Connection refused'
            - 'name resolver error: produced zero addresses'
            - 'NoHostAvailableException'
            - 'Unable to retrieve version information from Elasticsearch'
            - could not be established. Broker may not be available
            - could not be established. Node may not be available
            - has run out of available brokers
            - NoBrokersAvailable
            - MongoServerSelectionError
            - AMQPConnectionError
          not: *told-elsewhere
    extract:
      - regex: 'jdbc:\w+://(?<host>[\w.-]+):(?<port>\d+)'
      - object: {'addresses[reaches=no-service|wrong-port][service.count=1].first.port': {regex: '(?<port>.+)'}}
      # pgx gives the name, and then the address that it stands for.
      - regex: 'failed to connect to `?host=(?<named>[a-z][\w.-]*)'
    calls: ['{named}:{port}', '{host}:{port}', '{host}']
    subject: [origin.workload, host, port]
    escalate: {count: 10, for: 2m, severity: medium}
    noise: [startup, shutdown]
    gives_way_to: ['*']
    caused_by:
      - {class: service-misrouted, via: service}
      - {class: container-exit, via: service}
      - {class: pod-blocked, via: service}
      - {class: creation-refused, via: service}
      - {class: node-network, via: node}
      # It only passes on the error of a service that it calls: its own settings do not name that address.
      - rule: dependency-unreachable
        via: host
        when:
          object: {addresses: {regex: .}, called.spec.clusterIP: {regex: '^[\d:a-f]'}}
          compare: ['{host} not in {object.addresses.host}', '{port} not in {object.called.spec.ports.port}']
    summary:
      - '{origin.workload} cannot reach {host}:{port}'
      - '{origin.workload} cannot reach {host}'
      - 'A program cannot reach {host}:{port}'
      - 'A program cannot reach {host}'
      - '{origin.workload} cannot reach a service that it depends on'
      - A program cannot reach a service that it depends on
    reasons:
      - id: wrong-port
        severity: high
        when:
          not: {fields: {kind: {regex: .}}}
          object: {called.spec.clusterIP: {regex: '^[\d:a-f]'}}
          compare: '{port} not in {object.called.spec.ports.port}'
        summary: '{object.ownerName} calls port {port} of Service {object.called}, which has only {object.called.spec.ports.port}'
        remediation: &correct
          - - 'Correct the address: `kubectl -n {object.namespace} set env {object.ownerKind}/{object.ownerName} {object.addresses[reaches=no-service|wrong-port][service.count=1].first.variable}=ADDRESS`'
            - Correct the address in the caller's settings.
      - id: unknown-name
        severity: high
        when:
          not: {fields: {kind: {regex: .}}}
          compare: '{host} in {object.addresses[reaches=no-service].host}'
        summary:
          - '{object.ownerName} calls {host}, and no Service has that name; there is {object.addresses[reaches=no-service].service}'
          - '{object.ownerName} calls {host}, and no Service has that name'
        remediation: *correct
      - id: wrong-port
        severity: medium
        when: {fields: {kind: {regex: .}}, object: {addresses.reaches: wrong-port}}
        summary: '{object.addresses[reaches=wrong-port].first.variable} of {object.name} names port {port} of Service {host}, which has only {object.addresses[reaches=wrong-port].first.servicePorts}'
        remediation: *correct
      - id: unknown-name
        severity: medium
        when: {fields: {kind: {regex: .}}}
        summary: '{object.addresses[reaches=no-service][service.count=1].first.variable} of {object.name} names {host}, and no Service has that name; there is {object.addresses[reaches=no-service][service.count=1].first.service}'
        remediation: *correct
      # MySQL's drivers do not say which port they tried.
      - id: wrong-port
        when:
          contains: [Communications link failure, connect to MySQL server]
          regex: 'Connection refused|[Cc]onnect(?:ion)? timed out'
          object:
            health: unwell
            every:Service[spec.ports.port=3306].health: well
            every:Service[spec.ports.port=3306][health=unwell].count: 0
        summary: '{object.ownerName} cannot connect to MySQL, though every MySQL Service in its namespace has ready pods on port 3306: its port is likely wrong'
        remediation:
          - Compare the host and port in its settings, Secrets included, with those of the Service.
    remediation:
      - 'See whether a Service has that name and port, and ready pods: `kubectl -n {origin.namespace} get services,endpointslices`'
      - when: {regex: '(?i)refused'}
        step: Nothing listens at that address. If the server is up, the caller has the wrong port.
      - when: {regex: '(?i)timed? ?out'}
        step: 'Nothing answered. Look for a policy that drops the traffic: `kubectl get networkpolicies -A`'
      - *settings
      - *logs
    examples:
      fires:
        - log: '2026/03/04 10:00:01 cannot load prices: dial tcp 10.96.0.7:5432: connect: connection refused'
          summary: cannot reach 10.96.0.7:5432
        - {log: 'Error: connect ECONNREFUSED 10.96.0.7:6379', summary: '10.96.0.7:6379'}
        - {log: 'java.sql.SQLException: Connection to prices:5432 refused. Check that the hostname and port are correct', summary: 'prices:5432'}
        - {log: 'psycopg.OperationalError: connection to server at "prices" (10.96.0.7), port 5432 failed: Connection refused', summary: 'prices:5432'}
        - {log: 'pymysql.err.OperationalError: (2003, "Can''t connect to MySQL server on ''prices'' (timed out)")', summary: reach prices}
        - {log: 'RedisConnectionException: UnableToConnect on cache:6380/Interactive', summary: 'cache:6380'}
        - {log: 'redis.exceptions.ConnectionError: Error 111 connecting to cache:6379. Connection refused.', summary: 'cache:6379'}
        - {log: 'HTTPConnectionPool(host=''prices'', port=80): Max retries exceeded (Failed to establish a new connection)', summary: 'prices:80'}
        - {log: 'HttpHostConnectException: Connect to prices:80 [prices/10.96.0.7] failed: Connection refused', summary: 'prices:80'}
        - {log: 'AnnotatedConnectException: Connection refused: prices/10.96.0.7:80', summary: 'prices:80'}
        - {log: 'HttpRequestException: Connection refused (prices:80)', summary: 'prices:80'}
        - {log: 'curl: (7) Failed to connect to prices port 80 after 2 ms', summary: 'prices:80'}
        - 'java.net.ConnectException: Connection refused'
        - {log: 'WARN no prices: dial tcp 10.96.0.7:5432: i/o timeout', severity: medium}
        - 'com.mysql.cj.jdbc.exceptions.CommunicationsException: Communications link failure'
        - log: '2026/03/04 10:00:01 cannot load carts: dial tcp cart.shop:80: connect: connection refused'
          objects:
            - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {selector: {app: cart}, ports: [{port: 80}]}}
            - {kind: Pod, metadata: {name: cart-0, namespace: shop, creationTimestamp: '2026-03-04T10:00:00Z', labels: {app: cart}}, spec: {nodeName: n1}, status: {phase: Running, podIP: 10.244.1.9, containerStatuses: [{name: app, ready: false, restartCount: 1, state: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: '2026-03-04T10:00:00Z'}}}]}}
          caused_by: oom-kill
        - log: '2026/03/04 10:00:01 cannot load carts: dial tcp cart.shop:80: connect: connection refused'
          objects:
            - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {selector: {app: cart}, ports: [{port: 80}]}}
            - {kind: Pod, metadata: {name: cart-0, namespace: shop, creationTimestamp: '2026-03-04T10:00:00Z', labels: {app: cart}}, spec: {nodeName: n1}, status: {phase: Pending, podIP: 10.244.1.9, containerStatuses: [{name: app, ready: false, state: {waiting: {reason: ImagePullBackOff}}}]}}
          caused_by: image-pull-failed
        - log: '2026/03/04 10:00:01 cannot load carts: dial tcp cart.shop:80: connect: connection refused'
          objects:
            - {kind: Service, metadata: {name: cart, namespace: shop}, spec: {selector: {app: cart}, ports: [{port: 80}]}}
            - {kind: Deployment, metadata: {name: cart, namespace: shop}, spec: {replicas: 0, template: {metadata: {labels: {app: cart}}}}, status: {replicas: 0}}
            - {kind: Pod, metadata: {name: web-0, namespace: shop}, status: {phase: Running}}
          caused_by: service-misrouted
        - log: |
            E0304 10:00:01.000000 1 replica_set.go:560] sync "shop/cart-5d8f7c9b64" failed with pods "cart-5d8f7c9b64-" is forbidden: error looking up service account shop/cart: serviceaccount "cart" not found
            2026/03/04 10:00:01 cannot load carts: dial tcp cart.shop:80: connect: connection refused
          caused_by: service-account-missing
        - {log: 'WARN RoundRobinLoadBalancer : No servers available for service: prices', summary: reach prices}
        - log: 'RedisConnectionException: UnableToConnect on cache:6380/Interactive'
          file: cart.log
          objects:
            - &cache {kind: Service, metadata: {name: cache, namespace: shop}, spec: {clusterIP: 10.96.0.7, ports: [{port: 6379}]}}
            - {kind: Deployment, metadata: &cart {name: cart, namespace: shop}}
          reason: wrong-port
          summary: cart calls port 6380 of Service cache, which has only 6379
          severity: high
        - log: 'RedisConnectionException: UnableToConnect on cache-old:6379/Interactive'
          file: cart.log
          objects:
            - *cache
            - &misnames {kind: Deployment, metadata: *cart, spec: {template: {spec: {containers: [{env: [{name: CACHE_ADDR, value: 'cache-old:6379'}]}]}}}}
          reason: unknown-name
          severity: high
        - {objects: [*cache, *misnames], reason: unknown-name, summary: 'CACHE_ADDR of cart names cache-old, and no Service has that name; there is cache'}
        - objects:
            - *cache
            - {kind: Deployment, metadata: *cart, spec: {template: {spec: {containers: [{env: [{name: CACHE_ADDR, value: 'cache:6380'}]}]}}}}
          reason: wrong-port
          severity: medium
        - log: 'OperationalError: (2003, "Can''t connect to MySQL server on ''db'' ([Errno 111] Connection refused)")'
          file: cart.log
          objects:
            - {kind: Pod, metadata: *cart, status: {containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff}}}]}}
            - {kind: Service, metadata: &db {name: db, namespace: shop}, spec: {ports: [{port: 3306}]}}
            - {kind: Endpoints, metadata: *db, subsets: [{addresses: [{ip: 10.244.0.9}]}]}
          reason: wrong-port
          summary: its port is likely wrong
        - log: '2026-03-04T10:00:01Z WARN no prices: dial tcp 10.96.0.7:5432: i/o timeout'
          times: {count: 10, for: 2m}
          file: cart-0.log
          objects: [{kind: Pod, metadata: {name: cart-0}, status: {containerStatuses: [{restartCount: 0, state: {running: {}}}]}}]
          severity: medium
        - log: '2026/03/04 10:00:01 cannot load prices: dial tcp 10.96.0.7:5432: i/o timeout'
          after_example_of: [conntrack-full]
        - log: |
            [pod/cart-0/cart] 2026-03-04T10:00:01Z ERROR UnableToConnect on cache:6380/Interactive
            [pod/web-0/web] 2026-03-04T10:00:02Z ERROR cannot load the cart: rpc error: UnableToConnect on cache:6380/Interactive
          objects:
            - *cache
            - {kind: Pod, metadata: {name: cart-0, namespace: shop}, spec: {containers: [{name: cart, env: [{name: CACHE_ADDR, value: 'cache:6380'}]}]}}
            - {kind: Pod, metadata: {name: web-0, namespace: shop}, spec: {containers: [{name: web, env: [{name: CART_ADDR, value: 'cart:80'}]}]}}
          summary: web
          caused_by: dependency-unreachable
      quiet:
        - 'E0304 10:00:01.000000 1 main.go:9] Get "https://10.96.0.1:443/api": dial tcp 10.96.0.1:443: connect: connection refused'
        - 'Warning  Unhealthy  5s  kubelet  Readiness probe failed: dial tcp 10.244.0.7:8080: connect: connection refused'

  - id: dependency-refused
    since: 2
    title: Database or queue refuses an application
    severity: medium
    tags: [application, database]
    nature: repeats
    at_end: high
    provides: [container-exit]
    explanation: >-
      The server was reached and turned the client away: it does not accept the user or password, or it has as many
      connections as it allows.
    match:
      any:
        - &credentials
          regex:
            - 'Access denied for user \\?''(?<user>[^'']*)''@\S+ \(using password'
            - 'password authentication failed for user \\*"(?<user>[^"\\]+)'
            - 'Login failed for user ''(?<user>[^'']*)'''
            - 'ER_ACCESS_DENIED_ERROR'
            # Node's mysql, where the program ignored the refusal and sent a query.
            - '(?s)Cannot enqueue \w+ after fatal error.*Handshake\.ErrorPacket'
            - 'WRONGPASS invalid username-password pair'
            - 'NOAUTH Authentication required'
            - 'ACCESS_REFUSED - Login was refused'
            - 'Mongo\w*Error: (?:bad auth\W+)?[Aa]uthentication failed'
            - 'MongoSecurityException'
            - 'OperationFailure: Authentication failed'
            - 'SaslAuthenticationException'
            - 'ORA-01017: invalid'
        - &full
          contains:
            - Too many connections
            - sorry, too many clients already
            - remaining connection slots are reserved
            - too many connections for role
            - max number of clients reached
            - ER_CON_COUNT_ERROR
            - max_user_connections' active connections
            - no more connections allowed (max_client_conn)
      # A server's own note of a failed login may be about any client, such as a probe or a scanner.
      not:
        all:
          - *credentials
          - any: [{fields: {level: [Note, Warning, FATAL, DETAIL, LOG]}}, {contains: '"error_severity"'}, {regex: '^(?:\S+ ){0,4}(?:FATAL:  |\[Note\] )'}]
    subject: [origin.workload, user]
    escalate: {count: 10, for: 1m, severity: high}
    noise: [startup]
    # A server that is full says so itself, and its clients only repeat it.
    repeat:
      all: [*full]
      not: &by-server {regex: '\[Warning\] (?:\[\S+\] )*Too many connections|FATAL:  (?:sorry|remaining|too many)'}
    caused_by:
      - {rule: dependency-refused, via: namespace, when: {all: [*full], regex: 'Exception|Error'}}
    reasons:
      - id: too-many-connections
        when: {all: [*by-server], not: {regex: 'Exception|Error'}}
        summary: ['{origin.workload} has as many connections as it allows, and refuses more', The database has too many connections]
        remediation: &connections
          - Compare the server's limit (max_connections, or maxclients in Redis) with the replicas of all its clients times their pool sizes.
          - See who holds them, with `SHOW PROCESSLIST`, `pg_stat_activity` or `CLIENT LIST`. Many idle ones from one client are a leak.
      - id: too-many-connections
        when: *full
        summary: ['{origin.workload} reports too many connections to the database', The database has too many connections]
        remediation: *connections
      - id: credentials
        when: *credentials
        summary:
          - 'The database refuses the password with which {origin.workload} logs in as {user}'
          - 'The database refuses the password of {user}'
          - 'The server refuses the credentials of {origin.workload}'
          - The server refuses the client's credentials
        remediation:
          - *settings
          - Compare the Secret with what the server was set up with. A database keeps the password of its first start on its volume, whatever the Secret says later.
          - 'A pod reads its environment only when it starts. After the fix: `kubectl -n {origin.namespace} rollout restart deployment/{origin.workload}`'
    summary: A server refuses its client
    remediation: [*logs]
    examples:
      fires:
        - {log: 'java.sql.SQLException: Access denied for user ''cart''@''10.244.0.7'' (using password: YES)', reason: credentials, summary: password of cart}
        - {log: 'org.postgresql.util.PSQLException: FATAL: password authentication failed for user "cart"', reason: credentials}
        - {log: 'ReplyError: WRONGPASS invalid username-password pair or user is disabled.', reason: credentials}
        - {log: 'java.sql.SQLNonTransientConnectionException: Too many connections', reason: too-many-connections}
        - {log: '2026-03-04 10:00:01.000 UTC [61] FATAL:  sorry, too many clients already', reason: too-many-connections}
        - log: '2026-03-04T10:00:01Z WARN no cache: WRONGPASS invalid username-password pair or user is disabled.'
          times: {count: 10, for: 1m}
          file: cart-0.log
          objects: [{kind: Pod, metadata: {name: cart-0}, status: {containerStatuses: [{restartCount: 0, state: {running: {}}}]}}]
          severity: high
        - log: |
            [pod/db-0/mysql] 2026-03-04T10:00:01.000000Z 0 [Warning] Too many connections
            [pod/cart-0/cart] 2026-03-04T10:00:02Z ERROR java.sql.SQLNonTransientConnectionException: Too many connections
          objects: [{kind: Pod, metadata: {name: db-0, namespace: shop}}, {kind: Pod, metadata: {name: cart-0, namespace: shop}}]
          reason: too-many-connections
          summary: cart reports too many
          caused_by: dependency-refused
        - log: '2026-03-04T10:00:01.000000Z 0 [Warning] Too many connections'
          file: db-0.log
          objects: [{kind: Pod, metadata: {name: db-0, namespace: shop}}]
          reason: too-many-connections
          summary: db-0 has as many connections as it allows
      quiet:
        - '2026-03-04T10:00:01.000000Z 7 [Note] Access denied for user ''root''@''localhost'' (using password: NO)'
        - '2026-03-04 10:00:01.000 UTC [61] FATAL:  password authentication failed for user "cart"'
