package avro

import (
	"bytes"
	"compress/bzip2"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"

	"github.com/connectlint/connectlint/analyzer/record"
)

// codec returns the function that decompresses a container's blocks.
func codec(name string) (func([]byte) ([]byte, error), error) {
	switch name {
	case "", "null":
		return func(block []byte) ([]byte, error) { return block, nil }, nil
	case "deflate":
		return func(block []byte) ([]byte, error) { return readBounded(flate.NewReader(bytes.NewReader(block))) }, nil
	case "bzip2":
		return func(block []byte) ([]byte, error) { return readBounded(bzip2.NewReader(bytes.NewReader(block))) }, nil
	case "snappy":
		return decompressSnappy, nil
	case "zstandard":
		return decompressZstandard, nil
	case "xz":
		return nil, fmt.Errorf("the Avro container is compressed with xz, so its content is %w; save it with deflate", record.ErrUnknown)
	}
	return nil, damaged("names a codec that Avro does not have")
}

func readBounded(reader io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(reader, maxBlockBytes+1))
	if len(content) > maxBlockBytes {
		return nil, errBlockTooLarge
	}
	return content, err
}

func decompressSnappy(block []byte) ([]byte, error) {
	end := max(len(block)-crc32.Size, 0)
	if size, err := snappy.DecodedLen(block[:end]); err == nil && size > maxBlockBytes {
		return nil, errBlockTooLarge
	}
	content, err := snappy.Decode(nil, block[:end])
	if err == nil && crc32.ChecksumIEEE(content) != binary.BigEndian.Uint32(block[end:]) {
		return nil, errors.New("wrong checksum")
	}
	return content, err
}

func decompressZstandard(block []byte) ([]byte, error) {
	reader, err := zstd.NewReader(bytes.NewReader(block), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBlockBytes))
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return readBounded(reader)
}
