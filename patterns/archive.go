package patterns

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"cellwire/patterns/internal/rulefile"
	"cellwire/patterns/internal/source"
)

// ChoiceError says that a zip file holds several patterns. Open takes one as "pack.zip:member.rle".
type ChoiceError struct {
	// Members holds their paths inside the zip file.
	Members []string
}

func (e *ChoiceError) Error() string {
	const mostListed = 20
	list := strings.Join(e.Members[:min(len(e.Members), mostListed)], ", ")
	if len(e.Members) > mostListed {
		list += ", …"
	}
	return fmt.Sprintf("the zip file holds %d patterns; put a colon and one of these after its name: %s",
		len(e.Members), list)
}

// cutMember splits "pack.zip:member.rle", if that zip file exists.
func cutMember(name string) (archive, member string, found bool) {
	const ending = ".zip"
	for end := range len(name) {
		if name[end] == ':' && strings.HasSuffix(strings.ToLower(name[:end]), ending) {
			info, err := os.Stat(name[:end])
			return name[:end], name[end+1:], err == nil && !info.IsDir()
		}
	}
	return "", "", false
}

// readArchive reads the member that the options name, or else the only pattern. Nothing is unpacked to disk.
func readArchive(ctx context.Context, name string, data []byte, options Options) (Pattern, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	// No member is written anywhere, so its path cannot do harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return Pattern{}, fmt.Errorf("the zip file is damaged or cut short (%w); fetch it again", err)
	}
	if options.inArchive {
		return Pattern{}, errors.New("it is a zip file inside a zip file; unpack the outer one")
	}
	files := slices.DeleteFunc(slices.Clone(archive.File), isClutter)
	member, err := chooseMember(files, options.member)
	if err != nil {
		return Pattern{}, err
	}
	if member.UncompressedSize64 > source.MaxBytes {
		return Pattern{}, source.ErrInputTooLarge
	}
	opened, err := member.Open()
	if err != nil {
		return Pattern{}, fmt.Errorf("%s cannot be unpacked: %w", member.Name, err)
	}
	defer func() { _ = opened.Close() }()
	options.inArchive = true
	options.near = slices.Concat(placesIn(archive, files, name, member), options.near)
	p, err := Read(ctx, name+":"+member.Name, sized{Reader: opened, size: int(member.UncompressedSize64)}, options)
	p.borrowed = true
	return p, err
}

// sized tells its length ahead, so that the text is allocated once or refused unread.
type sized struct {
	io.Reader
	size int
}

func (s sized) Len() int { return s.size }

func isClutter(file *zip.File) bool {
	isHidden := strings.HasPrefix(path.Base(file.Name), ".") || strings.Contains(file.Name, "__MACOSX")
	return isHidden || file.Mode().IsDir()
}

func chooseMember(files []*zip.File, wanted string) (*zip.File, error) {
	choices := patternsAmong(files)
	var names []string
	for _, file := range choices {
		names = append(names, file.Name)
	}
	named := slices.IndexFunc(files, func(file *zip.File) bool { return file.Name == wanted })
	switch {
	case named >= 0:
		return files[named], nil
	case len(choices) == 0:
		return nil, errors.New("the zip file holds no pattern; no script is run, and a spreadsheet must be CSV")
	case wanted != "":
		return nil, fmt.Errorf("there is no %.80q; %w", wanted, &ChoiceError{Members: names})
	case len(choices) > 1:
		return nil, &ChoiceError{Members: names}
	}
	return choices[0], nil
}

// patternsAmong goes by endings. Text files are mostly notes, so they count only where nothing else does, as do rules.
func patternsAmong(files []*zip.File) []*zip.File {
	var patterns, texts, rules []*zip.File
	for _, file := range files {
		switch format := FormatOf(file.Name); {
		case source.Ending(file.Name) == rulefile.Ending:
			rules = append(rules, file)
		case format == Text:
			texts = append(texts, file)
		case format.codec().Read != nil && !format.IsPicture():
			patterns = append(patterns, file)
		}
	}
	switch {
	case patterns != nil:
		return patterns
	case rules != nil:
		return rules
	}
	return texts
}

// placesIn lists the folders of an archive that hold rule files, the member's own first.
func placesIn(archive *zip.Reader, files []*zip.File, name string, member *zip.File) (places []source.Place) {
	folders := []string{path.Dir(member.Name)}
	for _, file := range files {
		if folder := path.Dir(file.Name); path.Ext(file.Name) == rulefile.Ending && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, folder := range folders {
		if inside, err := fs.Sub(archive, folder); err == nil {
			places = append(places, source.Place{Title: path.Join(name, folder), Files: inside})
		}
	}
	return places
}
