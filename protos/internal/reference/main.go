// Reference is a protoc plugin that writes docs/reference from the public
// schemas: a page for each file, and an index of the requests. `make generate` runs it.
package main

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/compiler/protogen"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/pluginpb"
)

const (
	public  = "rookery.v1"
	heading = "<!-- Written from the schemas by: make generate -->"
	preface = `# Reference

These are all the messages of [the protocol](../protocol.md), with the names that they have in JSON and in
TypeScript. Go's begin with a capital. [Writing a client](../clients.md) shows how to send them.

Below are the requests. One whose description names no reply has an empty one.`
)

func main() {
	protogen.Options{}.Run(func(plugin *protogen.Plugin) error {
		plugin.SupportedFeatures = uint64(pluginpb.CodeGeneratorResponse_FEATURE_PROTO3_OPTIONAL)
		files := slices.DeleteFunc(slices.Clone(plugin.Files), func(f *protogen.File) bool { return f.Desc.Package() != public })
		slices.SortFunc(files, func(a, b *protogen.File) int { return strings.Compare(a.Desc.Path(), b.Desc.Path()) })
		for _, file := range files {
			writePage(plugin.NewGeneratedFile(topic(file.Desc)+".md", ""), file)
		}
		writeIndex(plugin.NewGeneratedFile("README.md", ""), files)
		return nil
	})
}

func writeIndex(out *protogen.GeneratedFile, files []*protogen.File) {
	var requests []*protogen.Field
	for _, file := range files {
		if at := slices.IndexFunc(file.Messages, func(m *protogen.Message) bool { return m.Desc.Name() == "Request" }); at >= 0 {
			requests = file.Messages[at].Oneofs[0].Fields
		}
	}
	out.P(heading, "\n", preface)
	for _, file := range files {
		out.P("\n## [", topic(file.Desc), "](", topic(file.Desc), ".md)")
		summary, _, _ := strings.Cut(introduction(file), "\n\n")
		out.P("\n", summary)
		header := "\n| request | description |\n|---|---|\n"
		for _, r := range requests {
			if r.Message.Desc.ParentFile() == file.Desc {
				out.P(header, "| ", link(r.Desc.JSONName(), r.Message.Desc), " | ", cell(r.Message.Comments.Leading), " |")
				header = ""
			}
		}
	}
}

func writePage(out *protogen.GeneratedFile, file *protogen.File) {
	out.P(heading, "\n# ", topic(file.Desc), "\n\n", introduction(file))
	out.P("\nThis page of [the reference](README.md) is [`", path.Base(file.Desc.Path()), "`](../../protos/", file.Desc.Path(), ").")
	writeTypes(out, file.Messages, file.Enums)
}

func writeTypes(out *protogen.GeneratedFile, messages []*protogen.Message, enums []*protogen.Enum) {
	for _, message := range messages {
		if message.Desc.IsMapEntry() {
			continue
		}
		out.P("\n## ", message.Desc.Name(), "\n\n", prose(string(message.Comments.Leading)))
		if len(message.Fields) > 0 {
			out.P("\n| field | type | description |\n|---|---|---|")
		}
		for _, field := range message.Fields {
			out.P("| `", field.Desc.JSONName(), "` | ", typeOf(field.Desc), " | ", cell(field.Comments.Leading), " |")
		}
		writeTypes(out, message.Messages, message.Enums)
	}
	for _, enum := range enums {
		out.P("\n## ", enum.Desc.Name(), "\n\n", prose(string(enum.Comments.Leading)), "\n\n| value | description |\n|---|---|")
		for _, value := range enum.Values {
			out.P("| `", value.Desc.Name(), "` | ", cell(value.Comments.Leading), " |")
		}
	}
}

func typeOf(field protoreflect.FieldDescriptor) string {
	name := field.Kind().String()
	switch {
	case field.IsMap():
		return fmt.Sprintf("map of %s to %s", typeOf(field.MapKey()), typeOf(field.MapValue()))
	case field.Message() != nil:
		name = link(string(field.Message().Name()), field.Message())
	case field.Enum() != nil:
		name = link(string(field.Enum().Name()), field.Enum())
	}
	switch {
	case field.IsList():
		return "list of " + name
	case field.HasOptionalKeyword():
		return "optional " + name
	case field.ContainingOneof() != nil:
		return fmt.Sprintf("%s, as the `%s`", name, field.ContainingOneof().Name())
	}
	return name
}

func topic(file protoreflect.FileDescriptor) string {
	return strings.TrimSuffix(path.Base(file.Path()), ".proto")
}

func link(text string, to protoreflect.Descriptor) string {
	return fmt.Sprintf("[`%s`](%s.md#%s)", text, topic(to.ParentFile()), strings.ToLower(string(to.Name())))
}

// introduction is the comment at the head of a file.
func introduction(file *protogen.File) string {
	const syntaxField = 12 // of FileDescriptorProto
	return prose(file.Desc.SourceLocations().ByPath(protoreflect.SourcePath{syntaxField}).LeadingComments)
}

var (
	// outsideCode matches a span of code, which stays as it is, or a character that Markdown would act on.
	outsideCode = regexp.MustCompile("`[^`]*`|[<*]")
	margin      = regexp.MustCompile(`(?m)^ `)
)

func prose(comment string) string {
	return outsideCode.ReplaceAllStringFunc(strings.TrimSpace(margin.ReplaceAllString(comment, "")), func(match string) string {
		if match[0] == '`' {
			return match
		}
		return `\` + match
	})
}

func cell(comment protogen.Comments) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(prose(string(comment))), " "), "|", `\|`)
}
