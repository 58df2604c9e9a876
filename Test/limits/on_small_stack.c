/* Compiles HLSL from standard input on a thread with a small stack. The arguments are DXC's flags.
 */
#include <pthread.h>
#include <spvb/hlsl.h>
#include <stdio.h>
#include <stdlib.h>

static char text[16 << 20];

static void *compile(void *shader)
{
    return spvb_hlsl_compile(shader, NULL);
}

int main(int count, char **arguments)
{
    spvb_shader shader = SPVB_SHADER_INIT;
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;

    (void)count;
    shader.name = "main.hlsl";
    shader.text = text;
    shader.text_size = fread(text, 1, sizeof text, stdin);
    shader.hlsl_flags = (const char *const *)arguments + 1;
    if (!feof(stdin) || pthread_attr_init(&attributes) != 0 ||
        pthread_attr_setstacksize(&attributes, STACK_KIB * (size_t)1024) != 0 ||
        pthread_create(&thread, &attributes, compile, &shader) != 0) {
        abort();
    }
    pthread_join(thread, &result);
    pthread_attr_destroy(&attributes);
    fputs(spvb_hlsl_messages(result), stderr);
    bool is_refused = spvb_hlsl_status(result) != SPVB_OK;
    spvb_hlsl_destroy(result);
    return is_refused;
}
