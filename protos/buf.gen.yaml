# Each file's go_package says where its code goes: the public schemas stay in
# protos/, and what is stored goes under its owner's internal/.
version: v2
plugins:
  - local: [go, run, google.golang.org/protobuf/cmd/protoc-gen-go]
    out: ..
    opt: module=example.com/rookery
    strategy: all # or each folder's run would compile the plugin at once
  - local: [go, run, connectrpc.com/connect/cmd/protoc-gen-connect-go]
    out: ..
    opt: [module=example.com/rookery, simple, package_suffix]
    strategy: all
  - local: [go, run, ./internal/reference]
    out: ../docs/reference
    strategy: all
