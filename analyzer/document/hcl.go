package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// HCL is Terraform's syntax. Its files share their locals, so a Module reads them, and Parse does not.
const HCL Syntax = "HCL"

// HCLFile is a parsed Terraform file.
type HCLFile struct {
	*File
	body *hclsyntax.Body
}

// MaxHCLSize is below the limit on other files, since the lexer takes hundreds of bytes for each token.
const MaxHCLSize = 2 << 20

// ParseHCL parses a file and evaluates nothing.
func ParseHCL(file *File) (*HCLFile, *SyntaxError) {
	if len(file.Text) > MaxHCLSize {
		return nil, &SyntaxError{Syntax: HCL, Span: Span{File: file}, Message: fmt.Sprintf("it is larger than %d MB", MaxHCLSize>>20), OverLimit: true}
	}
	result, data := &HCLFile{File: file}, []byte(file.Text)
	if err := result.boundNesting(data); err != nil {
		return nil, err
	}
	parsed, faults := hclsyntax.ParseConfig(data, "", hcl.InitialPos)
	if faults.HasErrors() {
		// A summary may end in a quotation, and the details always may.
		summary, _, _ := strings.Cut(faults[0].Summary, ` "`)
		err := &SyntaxError{Syntax: HCL, Span: Span{File: file}, Message: strings.ToLower(summary) + "; check the quotes, brackets and line breaks here"}
		if at := faults[0].Subject; at != nil {
			err.Span = result.span(*at).FirstLine()
		}
		err.Message = cmp.Or(pastingSlip(err), err.Message)
		return nil, err
	}
	result.body = parsed.Body.(*hclsyntax.Body)
	return result, nil
}

// hclRecursion bounds the operators on which the parser recurses, since it has no bound of its own.
const hclRecursion = 10_000

func (f *HCLFile) boundNesting(data []byte) *SyntaxError {
	count := 0
	for _, opener := range []string{"(", "[", "{", "!", "-", "?", "*"} {
		count += strings.Count(f.Text, opener)
	}
	if count < hclRecursion {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig(data, "", hcl.InitialPos) // the parser reports the same faults
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenTemplateInterp:
			depth++
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenTemplateSeqEnd:
			depth = max(0, depth-1)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar, hclsyntax.TokenTemplateControl:
			operators++
		}
		if depth > MaxDepth || operators > hclRecursion {
			return tooDeep(f.span(token.Range))
		}
	}
	return nil
}

func (f *HCLFile) span(at hcl.Range) Span {
	start := min(at.Start.Byte, len(f.Text))
	return Span{f.File, start, min(max(start, at.End.Byte), len(f.Text))}
}

// Block is a top-level block, such as a resource. The assignments of a .tfvars file are one with no type.
type Block struct {
	Type   string
	Labels []string
	Span   Span

	file *HCLFile
	body *hclsyntax.Body
}

// Blocks returns the file's blocks in order.
func (f *HCLFile) Blocks() []Block {
	var blocks []Block
	if len(f.body.Attributes) > 0 {
		blocks = append(blocks, Block{Span: Span{f.File, 0, len(f.Text)}, file: f, body: f.body})
	}
	for _, block := range f.body.Blocks {
		blocks = append(blocks, Block{block.Type, block.Labels, f.span(block.Range()), f, block.Body})
	}
	return blocks
}

func attributesOf(body *hclsyntax.Body) []*hclsyntax.Attribute {
	attributes := make([]*hclsyntax.Attribute, 0, len(body.Attributes))
	for _, attribute := range body.Attributes {
		attributes = append(attributes, attribute)
	}
	slices.SortFunc(attributes, func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte })
	return attributes
}
