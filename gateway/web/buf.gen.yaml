# The public protocol and the admin API as TypeScript. It is apart from
# protos/buf.gen.yaml so that generating the Go code needs no Node.
version: v2
clean: true
inputs:
  - directory: ../../protos
    paths: [../../protos/rookery/v1, ../../protos/rookery/admin/v1]
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: client/src/gen
    opt: [target=ts, import_extension=js]
