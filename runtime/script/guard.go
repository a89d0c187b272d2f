package script

// QuickJS reports a lack of memory or of stack with an exception that a script
// can catch and ignore. Only its interrupt handler can end a script for good, and
// package quickjs does not let us supply one. So this file reaches the engine
// under it, and installs a handler that knows of both limits.

import (
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	lib "modernc.org/libquickjs"
	"modernc.org/quickjs"
)

// halt says why a script must end. It is 0 while the script may go on.
type halt = uintptr

const (
	haltAsked halt = iota + 1
	haltMemory
	haltStack
)

// pollEvery is how many calls and turns of a loop pass between two checks. The
// engine's own bound on the stack is far enough above ours to outlast that many calls.
const pollEvery = 64

// guard ends the script of one virtual machine.
type guard struct {
	mu    sync.Mutex
	state *lib.TJSMallocState // its opaque word, which the engine's allocator does not use, holds the halt; nil once released
}

// engineAllocator is the allocator that every runtime starts with.
var (
	engineAllocator lib.TJSMallocFunctions
	noteAllocator   sync.Once
)

// newGuard holds vm to a number of bytes and of stack slots.
func newGuard(vm *quickjs.VM, memory, depth int) (*guard, error) {
	field := reflect.ValueOf(vm).Elem().FieldByName("cContext")
	if field.Kind() != reflect.Uintptr {
		return nil, errors.New("this version of modernc.org/quickjs hides its context, so scripts cannot be held to their limits")
	}
	context := uintptr(field.Uint())
	runtime := at[lib.TJSRuntime](at[lib.TJSContext](context).Frt)
	allocator := &runtime.Fmalloc_ctx
	noteAllocator.Do(func() { engineAllocator = allocator.Fmf })
	allocator.Fmf.Fjs_malloc, allocator.Fmf.Fjs_realloc = addressOf(allocate), addressOf(reallocate)
	runtime.Finterrupt_handler, runtime.Finterrupt_opaque = addressOf(poll), context
	at[lib.TJSContext](context).Fuser_opaque = uintptr(depth)
	at[lib.TJSContext](context).Finterrupt_counter = 1
	vm.SetMemoryLimit(uintptr(memory))
	return &guard{state: &allocator.Fmalloc_state}, nil
}

// stop ends the script. Any goroutine may call it, at any time.
func (g *guard) stop() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.state != nil {
		raise(g.state, haltAsked)
	}
}

func (g *guard) halted() halt { return atomic.LoadUintptr(&g.state.Fopaque) }

// release must be called before the virtual machine is closed.
func (g *guard) release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.state = nil
}

func raise(state *lib.TJSMallocState, why halt) { atomic.CompareAndSwapUintptr(&state.Fopaque, 0, why) }

// poll is the interrupt handler. Once it has returned 1, it is asked again at
// every step, since an async function turns even an interrupt into a rejection.
func poll(tls *libc.TLS, runtime, context uintptr) int32 {
	state, ctx := &at[lib.TJSRuntime](runtime).Fmalloc_ctx.Fmalloc_state, at[lib.TJSContext](context)
	if tls.StackSlots() > int(ctx.Fuser_opaque) {
		raise(state, haltStack)
	}
	if atomic.LoadUintptr(&state.Fopaque) != 0 {
		ctx.Finterrupt_counter = 1
		return 1
	}
	ctx.Finterrupt_counter = pollEvery
	return 0
}

func allocate(tls *libc.TLS, state uintptr, size lib.Tsize_t) uintptr {
	block := function[func(*libc.TLS, uintptr, lib.Tsize_t) uintptr](engineAllocator.Fjs_malloc)(tls, state, size)
	if block == 0 {
		raise(at[lib.TJSMallocState](state), haltMemory)
	}
	return block
}

func reallocate(tls *libc.TLS, state, old uintptr, size lib.Tsize_t) uintptr {
	block := function[func(*libc.TLS, uintptr, uintptr, lib.Tsize_t) uintptr](engineAllocator.Fjs_realloc)(tls, state, old, size)
	if block == 0 && size > 0 {
		raise(at[lib.TJSMallocState](state), haltMemory)
	}
	return block
}

// at returns the value at an address in the engine's memory, which is outside Go's heap.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

// addressOf returns a top-level function as the engine stores one.
func addressOf[F any](f F) uintptr { return *(*uintptr)(unsafe.Pointer(&f)) }

// function is the reverse of [addressOf].
func function[F any](address uintptr) F { return *(*F)(unsafe.Pointer(&address)) }
