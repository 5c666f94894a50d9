// The entry point of a batch. With an argument it runs that program; without, it encodes the
// snippets whose ids it reads. The batch's other files register themselves.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var (
	hostPrograms = map[string]func(){}
	hostSnippets = map[string]func() ([]byte, error){}
)

func hostEncode(id string) (bytes []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return hostSnippets[id]()
}

func main() {
	if len(os.Args) > 1 {
		hostPrograms[os.Args[1]]()
		return
	}
	for ids := bufio.NewScanner(os.Stdin); ids.Scan(); {
		if bytes, err := hostEncode(ids.Text()); err != nil {
			fmt.Printf("@@ %s error %x\n", ids.Text(), err.Error())
		} else {
			fmt.Printf("@@ %s hex %x\n", ids.Text(), bytes)
		}
	}
}
