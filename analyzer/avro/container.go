package avro

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/connectlint/connectlint/analyzer/record"
)

// ContainerMagic starts a container file.
const ContainerMagic = "Obj\x01"

const (
	syncSize = 16
	// maxBlockBytes is a thousand times the size of a usual block.
	maxBlockBytes = 64 << 20
	// maxEmptyRecords bounds a block whose records take no bytes.
	maxEmptyRecords = 100_000
)

var errBlockTooLarge = fmt.Errorf("a block of the Avro container is over %d MB, so its content is %w", maxBlockBytes>>20, record.ErrUnknown)

// Container reads an object container file, a block at a time. Its errors are a *record.Fault for
// a damaged file, and otherwise wrap record.ErrUnknown.
type Container struct {
	Schema     *Schema
	file       *bufio.Reader
	decompress func([]byte) ([]byte, error)
	sync       [syncSize]byte
	reader     *Reader
	block      []byte
	remaining  int64
}

// OpenContainer reads a container file's header.
func OpenContainer(file io.Reader) (*Container, error) {
	c := &Container{file: bufio.NewReader(file)}
	var magic [len(ContainerMagic)]byte
	if _, err := io.ReadFull(c.file, magic[:]); err != nil || string(magic[:]) != ContainerMagic {
		return nil, record.Faultf(record.WrongFormat, "", `the data is no Avro container, which starts with "Obj"`)
	}
	metadata, err := c.readMetadata()
	if err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(c.file, c.sync[:]); err != nil {
		return nil, damaged("ends inside its header")
	}
	if c.Schema, err = Parse(metadata["avro.schema"]); err != nil {
		fault := damaged("has no valid schema in its header")
		fault.Detail = err.Error()
		return nil, fault
	}
	c.reader = NewReader(c.Schema, c.Schema)
	c.decompress, err = codec(metadata["avro.codec"])
	return c, err
}

func damaged(how string) *record.Fault {
	return record.Faultf(record.BadData, "", "the Avro container %s", how)
}

func (c *Container) readMetadata() (map[string]string, error) {
	metadata := map[string]string{}
	for {
		count, err := binary.ReadVarint(c.file)
		if count < 0 && err == nil {
			count = -count
			_, err = binary.ReadVarint(c.file)
		}
		if err != nil {
			return nil, damaged("ends inside its header")
		}
		if count == 0 {
			return metadata, nil
		}
		for range count {
			key, keyErr := c.readSized("its header")
			value, valueErr := c.readSized("its header")
			if err := errors.Join(keyErr, valueErr); err != nil {
				return nil, damaged("ends inside its header")
			}
			metadata[string(key)] = string(value)
		}
	}
}

// readSized allocates only as the bytes arrive, whatever size the file claims.
func (c *Container) readSized(part string) ([]byte, error) {
	size, err := binary.ReadVarint(c.file)
	if err != nil || size < 0 {
		return nil, damaged("has no valid size for " + part)
	}
	content, err := readBounded(io.LimitReader(c.file, size))
	if err == nil && int64(len(content)) < size {
		return nil, damaged("ends inside " + part)
	}
	return content, err
}

// Next returns the next record's bytes, or io.EOF after the last. Nothing follows an error.
func (c *Container) Next() ([]byte, error) {
	for c.remaining == 0 {
		if err := c.nextBlock(); err != nil {
			return nil, err
		}
	}
	_, rest, err := c.reader.Read(c.block)
	if err != nil {
		return nil, err
	}
	size := len(c.block) - len(rest)
	datum := c.block[:size:size]
	c.block = rest
	c.remaining--
	return datum, nil
}

func (c *Container) nextBlock() error {
	if len(c.block) > 0 {
		return damaged("has a block with more bytes than its records need")
	}
	if _, err := c.file.Peek(1); err != nil {
		return err
	}
	count, err := binary.ReadVarint(c.file)
	if err != nil || count < 0 {
		return damaged("has no valid count for a block")
	}
	stored, err := c.readSized("a block")
	if err != nil {
		return err
	}
	var sync [syncSize]byte
	if _, err := io.ReadFull(c.file, sync[:]); err != nil || !bytes.Equal(sync[:], c.sync[:]) {
		return damaged("has a block that does not end in its sync marker")
	}
	switch c.block, err = c.decompress(stored); {
	case errors.Is(err, record.ErrUnknown):
		return err
	case err != nil:
		return damaged("has a block that does not decompress")
	case count > int64(len(c.block))+maxEmptyRecords:
		return damaged("has a block that claims far more records than it has bytes")
	}
	c.remaining = count
	return nil
}
