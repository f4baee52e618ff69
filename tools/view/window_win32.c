/* Windows can show pixels by itself, so the command there is one file, with no SDL2 beside it. */
#include "tools/view/window.h"

#include "tools/base/ascii.h"
#include "tools/base/win32.h"
#include "tools/system/program_heap.h"

#include <windowsx.h>

#define CLASS_NAME L"marrow"
#define ANY_BUTTON (MK_LBUTTON | MK_MBUTTON | MK_RBUTTON)

struct window {
    HWND handle;
    /* Windows sends these straight to the procedure, past the queue. */
    bool wants_closing;
    bool is_stale;
    POINT pointer;
    int wheel_remainder;
};

static LRESULT CALLBACK receive(HWND handle, UINT message, WPARAM word, LPARAM number) {
    window *screen = GetPropW(handle, CLASS_NAME);
    if (screen && message == WM_CLOSE) {
        screen->wants_closing = true;
        return 0;
    }
    if (screen && (message == WM_PAINT || message == WM_SIZE))
        screen->is_stale = true;
    return DefWindowProcW(handle, message, word, number);
}

window *window_open(int width, int height, arena *memory, report *log) {
    WNDCLASSW kind = {.lpfnWndProc = receive,
                      .hInstance = GetModuleHandleW(NULL),
                      .hCursor = LoadCursor(NULL, IDC_ARROW),
                      .lpszClassName = CLASS_NAME};
    RegisterClassW(&kind);
    RECT frame = {0, 0, width, height};
    AdjustWindowRect(&frame, WS_OVERLAPPEDWINDOW, FALSE);
    window *screen = ARENA_NEW(memory, window, 1);
    screen->handle = CreateWindowW(CLASS_NAME, CLASS_NAME, WS_OVERLAPPEDWINDOW, CW_USEDEFAULT,
                                   CW_USEDEFAULT, frame.right - frame.left,
                                   frame.bottom - frame.top, NULL, NULL, kind.hInstance, NULL);
    if (!screen->handle) {
        report_add(log, REPORT_ERROR,
                   "cannot open a window (Windows error %lu); `marrow preview` draws a picture "
                   "without one",
                   GetLastError());
        return NULL;
    }
    SetPropW(screen->handle, CLASS_NAME, screen);
    ShowWindow(screen->handle, SW_SHOW);
    return screen;
}

void window_close(window *screen) {
    RemovePropW(screen->handle, CLASS_NAME);
    DestroyWindow(screen->handle);
}

static int translate_key(WPARAM key) {
    switch (key) {
    case VK_LEFT:
        return WINDOW_KEY_LEFT;
    case VK_RIGHT:
        return WINDOW_KEY_RIGHT;
    case VK_UP:
        return WINDOW_KEY_UP;
    case VK_DOWN:
        return WINDOW_KEY_DOWN;
    case VK_HOME:
        return WINDOW_KEY_HOME;
    default: {
        UINT letter = MapVirtualKeyW((UINT)key, MAPVK_VK_TO_CHAR);
        return letter < 128 ? ascii_lower((char)letter) : 0;
    }
    }
}

static window_event follow_pointer(window *screen, const MSG *from, window_event_kind kind) {
    POINT before = screen->pointer;
    screen->pointer = (POINT){GET_X_LPARAM(from->lParam), GET_Y_LPARAM(from->lParam)};
    return (window_event){.kind = kind,
                          .x = screen->pointer.x,
                          .y = screen->pointer.y,
                          .across = screen->pointer.x - before.x,
                          .down = screen->pointer.y - before.y,
                          .is_primary =
                              from->message == WM_LBUTTONDOWN || from->message == WM_LBUTTONUP};
}

/* False for a message of no interest. */
static bool translate(window *screen, const MSG *from, window_event *to) {
    switch (from->message) {
    case WM_KEYDOWN:
        *to = (window_event){.kind = WINDOW_KEY, .key = translate_key(from->wParam)};
        return to->key != 0;
    case WM_LBUTTONDOWN:
    case WM_MBUTTONDOWN:
    case WM_RBUTTONDOWN:
        SetCapture(screen->handle);
        *to = follow_pointer(screen, from, WINDOW_PRESS);
        return true;
    case WM_LBUTTONUP:
    case WM_MBUTTONUP:
    case WM_RBUTTONUP:
        if (!(from->wParam & ANY_BUTTON))
            ReleaseCapture();
        *to = follow_pointer(screen, from, WINDOW_RELEASE);
        return true;
    case WM_MOUSEMOVE:
        *to = follow_pointer(screen, from, WINDOW_DRAG);
        return (from->wParam & ANY_BUTTON) != 0;
    case WM_MOUSEWHEEL:
        /* A touchpad turns it by a fraction of a notch. */
        screen->wheel_remainder -= GET_WHEEL_DELTA_WPARAM(from->wParam);
        *to = (window_event){.kind = WINDOW_WHEEL, .down = screen->wheel_remainder / WHEEL_DELTA};
        screen->wheel_remainder %= WHEEL_DELTA;
        return to->down != 0;
    default:
        return false;
    }
}

bool window_wait(window *screen, int milliseconds, window_event *event) {
    MsgWaitForMultipleObjectsEx(0, NULL, (DWORD)milliseconds, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
    for (MSG next; PeekMessageW(&next, NULL, 0, 0, PM_REMOVE);) {
        DispatchMessageW(&next);
        if (translate(screen, &next, event))
            return true;
    }
    bool has_news = screen->wants_closing || screen->is_stale;
    *event = (window_event){.kind = screen->wants_closing ? WINDOW_CLOSE : WINDOW_STALE};
    screen->wants_closing = screen->is_stale = false;
    return has_news;
}

/* A minimized window has no area, and a canvas needs some. */
void window_size(window *screen, int *width, int *height) {
    RECT inside = {0};
    GetClientRect(screen->handle, &inside);
    *width = inside.right > 0 ? inside.right : 1;
    *height = inside.bottom > 0 ? inside.bottom : 1;
}

/* Drawing fails only while nobody can see it, as when the screen is locked. */
bool window_show(window *screen, const canvas *picture, const char *title, report *log) {
    (void)log;
    arena scratch = program_arena();
    RGBQUAD *pixels =
        ARENA_NEW(&scratch, RGBQUAD, (size_t)picture->width * (size_t)picture->height);
    RGBQUAD *to = pixels;
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++) {
            const uint8_t *from = canvas_pixel(picture, x, y);
            *to++ = (RGBQUAD){.rgbRed = from[0], .rgbGreen = from[1], .rgbBlue = from[2]};
        }
    BITMAPINFO layout = {.bmiHeader = {.biSize = sizeof layout.bmiHeader,
                                       .biWidth = picture->width,
                                       .biHeight = -picture->height, /* from the top row down */
                                       .biPlanes = 1,
                                       .biBitCount = 32}};
    HDC surface = GetDC(screen->handle);
    SetDIBitsToDevice(surface, 0, 0, (DWORD)picture->width, (DWORD)picture->height, 0, 0, 0,
                      (UINT)picture->height, pixels, &layout, DIB_RGB_COLORS);
    ReleaseDC(screen->handle, surface);
    SetWindowTextW(screen->handle, win32_widen(title, &scratch));
    arena_free(&scratch);
    return true;
}
