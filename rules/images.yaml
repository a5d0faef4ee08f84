# Container images and their registries.

rules:
  - id: image-pull-failed
    title: Image cannot be pulled
    severity: high
    tags: [pod, image, runtime]
    nature: repeats
    about: pod
    shows_in_status: true
    provides: [pod-blocked]
    links: https://kubernetes.io/docs/concepts/containers/images/#imagepullbackoff
    explanation: >-
      The node cannot get a container's image, so the pod waits in ErrImagePull or ImagePullBackOff. The kubelet
      retries with a delay that grows to five minutes.
    match:
      any:
        - contains:
            - ErrImagePull
            - ImagePullBackOff
            - ErrImageNeverPull
            - InvalidImageName
            - cancel pulling image
            - Failed to inspect image
            - 'images/create returned error'
            - 'pulling image: rpc error'
            - 'manifest unknown: manifest unknown'
            - is not present with pull policy of Never
            - Failed to apply default image tag
            - pull access denied for
            - '[ERROR ImagePull]'
            - ImageInspectError
            - PullImageFailed
            - Not continuing with pull after error
            - no matching manifest for
            - no match for platform in manifest
            - pull QPS exceeded
            - 'daemon: toomanyrequests'
            - no basic auth credentials
            - failed to pull and unpack
            - Source image rejected
            - short name mode is enforcing
        - regex:
            - 'Pull(?:Image| image) \S+ failed'
            - '(?i)(?:failed to|failing to|unable to|could not|cannot) pull (?:the |container |and unpack )?image'
            - '(?i)(?:error|error while|failed|back-?off) pulling (?:the )?image'
            - '(?i)(?:pulling image|image pull) failed'
            - 'image can.t be pulled'
            - 'reached your (?:unauthenticated )?pull rate limit'
            - 'Error response from daemon: manifest for \S+ not found'
            - 'PullImage (?:\S+ )?from image service failed'
            - 'reading manifest \S+ in \S+: '
            - '(?:desc = |ctr: )failed to resolve (?:reference|image)'
            - '[Ii]mage \S+ failed to pull'
            - 'Status [45]\d\d trying to pull repository'
            - 'Error response from daemon: (?:Get|Head) \S+/v2/'
        - level: [error, fatal]
          regex: '(?i)\bpull(?:ing)? (?:the |container )?image(?:[: ] ?\S*[/:]|:? (?:error|timed out))'
      not: {is: mention}
    extract:
      # docker.io/library/nginx:latest and nginx are one image.
      - any:
          - regex: '(?:[Ii]mage|PullImage|image tag) \\*"(?:docker\.io/)?(?:library/)?(?<image>[^"\\ ]+?)(?::latest)?\\*"'
          - fields: {image: {regex: '^(?:docker\.io/)?(?:library/)?(?<image>[^ {]+?)(?::latest)?$'}}
          - regex: '(?:pulling|pull|Pulled) image:? (?:docker\.io/)?(?:library/)?(?<image>[\w.-]+[/:][\w./:@-]*?\w)(?::latest)?(?:[:,]? |$)'
      - is: which-pod
      - regex: '(?<cause>pull rate limit|429 Too Many Requests|pull access denied|401 Unauthorized|403 Forbidden|no basic auth credentials|manifest unknown|no match for platform|connection refused|i/o timeout|no such host|x509: [a-z ]+|HTTP response to HTTPS client|no space left on device|pull policy of Never|invalid reference format|pull QPS exceeded|not found)'
      # A row of `kubectl get pods` names no image, and shows what is so now: no pull heals it.
      - all:
          # This one only saves time.
          - regex: '/\d+ +[A-Z]'
          - regex: '(?:^|[\s/])(?<waiting>[a-z0-9][a-z0-9.-]*?)(?:(?:-[b-z2-9]{8,10})?-[b-z2-9]{5}|-\d+)? +\d+/\d+ +[A-Z]'
      # Nor does the status that such a row stands for. Without a name, one baseline entry would accept every row.
      - fields:
          status: Pod
          pod: {regex: '(?:^|/)(?<waiting>[a-z0-9][a-z0-9.-]*?)(?:(?:-[b-z2-9]{8,10})?-[b-z2-9]{5}|-\d+)?$'}
        not: {fields: {container: {regex: '.'}}}
    subject: [image, waiting]
    key: [origin.node, image, waiting]
    summary: ['Image {image} cannot be pulled: {cause}', 'Image {image} cannot be pulled', 'Pod {pod} cannot pull its image', An image cannot be pulled]
    reasons:
      - id: invalid-name
        when: {contains: [invalid reference format, InvalidImageName]}
        summary: 'Image {image} is no valid image name'
      - id: unknown-registry
        when: {regex: 'lookup (?<registry>[\w.-]*\w)(?: on \S+)?: (?:no such host|server misbehaving|Temporary failure|Try again)'}
        summary: 'Image {image} cannot be pulled: the name of its registry, {registry}, does not resolve'
      - id: rate-limit
        when: {regex: 'pull rate limit|toomanyrequests|429 Too Many'}
      - id: unauthorized
        when: {regex: '(?i)unauthorized|403 Forbidden|access denied|denied: |no basic auth|authorization failed|failed to authorize'}
        summary:
          - 'Image {image} cannot be pulled: the registry refuses access ({cause})'
          - 'Image {image} cannot be pulled: the registry refuses access'
      - id: wrong-platform
        when: {contains: [no match for platform, no matching manifest]}
        summary: 'Image {image} was not built for the node''s architecture'
      - id: not-found
        when: {regex: ': not found|manifest unknown|code = NotFound|manifest for \S+ not found|name unknown|404 Not Found'}
        summary: 'Image {image} cannot be pulled: not found in its registry'
      - id: registry-unreachable
        when: {regex: 'connection refused|i/o timeout|no route to host|network is unreachable|TLS handshake timeout'}
    repeat:
      any:
        - fields: {reason: Failed}
        - not: {contains: Failed to pull image}
    recovery:
      match:
        contains: [Successfully pulled image, returns image reference, already present on machine, 'Pulled image: ']
    caused_by:
      - {class: node-resources, via: node}
      - {class: node-down, via: node}
    remediation:
      - - 'Try the pull on the node to see the whole error: `crictl pull {image}`'
        - 'Read the whole error in the pod''s events: `kubectl -n {namespace} describe pod {pod}`'
        - 'Read the whole error in the events: `kubectl get events -A --field-selector reason=Failed`'
      - when: {regex: 'not found|manifest unknown|invalid reference format|InvalidImageName'}
        step: Check the name and tag for a typo, and that the build pushed this tag.
      - when: {regex: '(?i)unauthorized|forbidden|denied|no basic auth|authorization failed'}
        step:
          - 'The repository is private or does not exist. See which pull secrets the pod has: `kubectl -n {namespace} get pod {pod} -o jsonpath=''{{.spec.imagePullSecrets}}''`'
          - The repository is private or does not exist. Check the pod's imagePullSecrets and the node's registry credentials.
      - when: {regex: 'rate limit|toomanyrequests|429 Too Many'}
        step: The registry limits this address. Pull with credentials or through a mirror.
      - when: {regex: 'connection refused|i/o timeout|no such host|no route to host|network is unreachable'}
        step: The node cannot reach the registry. Check that it is up, and the node's DNS, firewall and the runtime's proxy settings. To a node, localhost is the node itself.
      - when: {contains: [x509, HTTP response to HTTPS client]}
        step: Tell the runtime about the registry's CA, or that it speaks plain HTTP, in /etc/containerd/certs.d/HOST/hosts.toml.
      - when: {contains: [no match for platform, no matching manifest]}
        step: The image was not built for this node's architecture. Publish a multi-platform image.
      - - 'For an image built locally for kind, load it and keep imagePullPolicy off Always: `kind load docker-image {image}`'
    examples:
      fires:
        - log: |
            time="2026-03-04T10:00:01Z" level=error msg="PullImage \"docker.io/library/cart:7\" failed" error="failed to resolve reference: pull access denied"
            E0304 10:00:01.100000 812 pod_workers.go:1324] "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"cart\" with ImagePullBackOff: \"Back-off pulling image \\\"cart:7\\\"\"" pod="shop/cart-0"
          subject: {image: 'cart:7'}
        - '  Warning  Failed  12s (x3 over 50s)  kubelet  Error: ErrImagePull'
        - '  Warning  ErrImageNeverPull  4s  kubelet  Container image "cart:dev" is not present with pull policy of Never'
        - log: |
            time="2026-03-04T10:00:01Z" level=error msg="PullImage \"registry.example.com/cart:7\" failed" error="dial tcp 192.0.2.9:443: i/o timeout"
            time="2026-03-04T10:00:19Z" level=info msg="PullImage \"registry.example.com/cart:7\" returns image reference \"sha256:0f3a\""
          state: recovered
        - 'FATA[0031] pulling image failed: rpc error: code = Unknown desc = pinging registry: i/o timeout'
        - 'Error from server (BadRequest): container "cart" in pod "cart-0" is waiting to start: image can''t be pulled'
        - 'rpc error: code = NotFound desc = failed to resolve reference "registry.example.com/cart:7": not found'
        - 'E0304 10:00:01.000000 812 kuberuntime_image.go:50] Pull image "registry.example.com/cart:7" failed: rpc error: code = Unknown desc = EOF'
        - 'time="2026-03-04T10:00:01Z" level=error msg="gave up pulling image registry.example.com/cart:7 after 3 tries"'
        - log: |
            Mar 04 10:00:01 worker-1 containerd[610]: time="2026-03-04T10:00:01Z" level=error msg="PullImage \"cart:7\" failed" error="dial tcp 192.0.2.9:443: i/o timeout"
            Mar 04 10:00:19 worker-2 containerd[633]: time="2026-03-04T10:00:19Z" level=info msg="PullImage \"cart:7\" returns image reference \"sha256:0f3a\""
          state: open
        - log: |
            cart-6d4f5b8c9d-x2v9q   0/1   ImagePullBackOff   0   7m
              Normal  Pulled  50m  kubelet  Container image "stock:2" already present on machine
          subject: {waiting: cart}
          state: open
        - 'Error: Status 403 trying to pull repository shop/cart: access denied'
        - {log: 'Failed to pull image "hub.example.com/cart:7": invalid reference format', reason: invalid-name}
        - {log: 'Failed to pull image "hub.example.com/cart:7": dial tcp: lookup hub.example.com on 192.0.2.53:53: no such host', reason: unknown-registry}
        - {log: 'Failed to pull image "hub.example.com/cart:7": 429 Too Many Requests', reason: rate-limit}
        - {log: 'Failed to pull image "hub.example.com/cart:7": failed to authorize: 401 Unauthorized', reason: unauthorized}
        - {log: 'Failed to pull image "hub.example.com/cart:7": no match for platform in manifest: not found', reason: wrong-platform}
        - {log: 'Failed to pull image "hub.example.com/cart:7": hub.example.com/cart:7: not found', reason: not-found}
        - {log: 'Failed to pull image "hub.example.com/cart:7": dial tcp 192.0.2.9:443: i/o timeout', reason: registry-unreachable}
        - log: 'cart-6d4f5b8c9d-x2v9q   0/1   ImagePullBackOff   0   7m'
          after_example_of: [disk-full, talos-sequence-failed]
      quiet:
        - '--- PASS: TestStatus/ImagePullBackOff (0.01s)'
        - 'kubectl get pods | grep -E "ErrImagePull|ImagePullBackOff"'
        - 'I0304 10:00:01.000000 1 main.go:30] "Watching pods" reasons=["ErrImagePull","ImagePullBackOff"]'
        - 'time="2026-03-04T10:00:01Z" level=info msg="PullImage \"registry.example.com/cart:7\""'
        - '  Normal  Pulling  4s  kubelet  Pulling image "registry.example.com/cart:7"'
        - 'E0304 10:00:01.000000 812 remote_image.go:67] ListImages with filter nil from image service failed: rpc error: code = Unavailable desc = connection closed'
        - 'time="2026-03-04T10:00:01Z" level=info msg="stop pulling image registry.example.com/cart:7: active requests=0"'
