package patterns

// What the external tests need from inside.
var (
	Codecs       = codecs
	CommentLines = Pattern.commentLines
)
