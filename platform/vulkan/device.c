/* Opens the loader and a device. */
#include "platform/library.h"
#include "platform/vulkan/handles.h"

#include <stdlib.h>

#if defined(_WIN32)
#define LOADER "vulkan-1.dll"
#elif defined(__APPLE__)
#define LOADER "libvulkan.1.dylib"
#else
#define LOADER "libvulkan.so.1"
#endif

#define IMPORT(name) {#name, offsetof(spvb_vulkan_functions, name)},

#define CORE(minor, since)                                                                         \
    {                                                                                              \
        NULL, VK_API_VERSION_1_##since,                                                            \
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_##minor##_FEATURES,                         \
            sizeof(VkPhysicalDeviceVulkan1##minor##Features)                                       \
    }
#define EXTENSION(vendor, name, type)                                                              \
    {                                                                                              \
        VK_##vendor##_##name##_EXTENSION_NAME, VK_API_VERSION_1_2,                                 \
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES_##vendor,                          \
            sizeof(VkPhysicalDevice##type##Features##vendor)                                       \
    }

/* The structs that hold features which shaders can use. */
static const struct feature_set {
    const char *extension;
    uint32_t version;
    VkStructureType type;
    size_t size;
} feature_sets[] = {
    CORE(1, 2),
    CORE(2, 2),
    CORE(3, 3),
    CORE(4, 4),
    EXTENSION(EXT, FRAGMENT_SHADER_INTERLOCK, FragmentShaderInterlock),
    EXTENSION(EXT, MESH_SHADER, MeshShader),
    EXTENSION(EXT, SHADER_ATOMIC_FLOAT, ShaderAtomicFloat),
    EXTENSION(EXT, SHADER_ATOMIC_FLOAT_2, ShaderAtomicFloat2),
    EXTENSION(EXT, SHADER_IMAGE_ATOMIC_INT64, ShaderImageAtomicInt64),
    EXTENSION(EXT, SHADER_REPLICATED_COMPOSITES, ShaderReplicatedComposites),
    EXTENSION(KHR, ACCELERATION_STRUCTURE, AccelerationStructure),
    EXTENSION(KHR, COMPUTE_SHADER_DERIVATIVES, ComputeShaderDerivatives),
    EXTENSION(KHR, COOPERATIVE_MATRIX, CooperativeMatrix),
    EXTENSION(KHR, FRAGMENT_SHADER_BARYCENTRIC, FragmentShaderBarycentric),
    EXTENSION(KHR, RAY_QUERY, RayQuery),
    EXTENSION(KHR, RAY_TRACING_MAINTENANCE_1, RayTracingMaintenance1),
    EXTENSION(KHR, RAY_TRACING_PIPELINE, RayTracingPipeline),
    EXTENSION(KHR, RAY_TRACING_POSITION_FETCH, RayTracingPositionFetch),
    EXTENSION(KHR, SHADER_CLOCK, ShaderClock),
    EXTENSION(KHR, SHADER_MAXIMAL_RECONVERGENCE, ShaderMaximalReconvergence),
    EXTENSION(KHR, SHADER_QUAD_CONTROL, ShaderQuadControl),
    EXTENSION(KHR, SHADER_RELAXED_EXTENDED_INSTRUCTION, ShaderRelaxedExtendedInstruction),
    EXTENSION(KHR, SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW, ShaderSubgroupUniformControlFlow),
    EXTENSION(KHR, WORKGROUP_MEMORY_EXPLICIT_LAYOUT, WorkgroupMemoryExplicitLayout),
};

/* Parts of the names of other extensions: those that only let a module use its SPIR-V extension,
 * and those that the ones above build on. */
static const char *const other_extensions[] = {
    "KHR_shader_",         "EXT_shader_sub",  "EXT_shader_stencil",
    "EXT_shader_viewport", "AMD_shader_",     "GOOGLE_hlsl",
    "GOOGLE_user",         "GOOGLE_decorate", "deferred_host_operations",
    "portability_subset"};

#ifdef SPVB_SANITIZES_ADDRESSES
/* The sanitizer asks for these two. Lavapipe keeps some memory for good. And GCC 12's can misjudge
 * the bounds of a driver's thread-local storage, and crashes when it looks for leaks there. */
/* NOLINTBEGIN(readability-identifier-naming) */
SPVB_API const char *__lsan_default_suppressions(void);
SPVB_API const char *__asan_default_options(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:libvulkan_lvp.so\nleak:libLLVM\n";
}

const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0:print_suppressions=0";
}
/* NOLINTEND(readability-identifier-naming) */
#endif

static const char *load(spvb_arena *arena, spvb_device *device)
{
    static const spvb_library_import imports[] = {SPVB_VULKAN_FUNCTIONS(IMPORT)};
    const char *problem = spvb_library_load(
        arena, LOADER, (spvb_library_imports){"vk", imports, SPVB_COUNT_OF(imports)}, &device->vk);
    spvb_text text = {0};

    if (problem) {
        spvb_text_print(arena, &text, "Vulkan's loader cannot be opened (%s)", problem);
    }
    return text.items;
}

static bool find_queue_family(spvb_arena *arena, spvb_device *device)
{
    uint32_t count = 0;

    device->vk.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, NULL);
    VkQueueFamilyProperties *families = SPVB_NEW(arena, VkQueueFamilyProperties, count + 1);
    device->vk.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
    device->queue_family = 0;
    while (device->queue_family < count &&
           !(families[device->queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        device->queue_family++;
    }
    return device->queue_family < count;
}

static bool find_physical_device(spvb_arena *arena, spvb_device *device)
{
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_4};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkPhysicalDevice all[16];
    uint32_t count = SPVB_COUNT_OF(all);

    if (device->vk.CreateInstance(&info, NULL, &device->instance) != VK_SUCCESS ||
        device->vk.EnumeratePhysicalDevices(device->instance, &count, all) < VK_SUCCESS) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;

        device->physical = all[i];
        device->vk.GetPhysicalDeviceProperties(all[i], &properties);
        device->version = properties.apiVersion;
        if (device->version >= VK_API_VERSION_1_1 && find_queue_family(arena, device)) {
            return true;
        }
    }
    return false;
}

static void chain(spvb_arena *arena, const spvb_device *device, const struct feature_set *set,
                  VkPhysicalDeviceFeatures2 *features)
{
    if (device->version >= set->version) {
        VkBaseOutStructure *link = spvb_arena_allocate_zeroed(arena, 1, set->size);

        *link = (VkBaseOutStructure){set->type, features->pNext};
        features->pNext = link;
    }
}

/* Whether to enable the extension. If so, its features join the others. */
static bool take_extension(spvb_arena *arena, const spvb_device *device, const char *name,
                           VkPhysicalDeviceFeatures2 *features)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(feature_sets); i++) {
        if (feature_sets[i].extension && strcmp(feature_sets[i].extension, name) == 0) {
            chain(arena, device, &feature_sets[i], features);
            return device->version >= feature_sets[i].version;
        }
    }
    for (size_t i = 0; i < SPVB_COUNT_OF(other_extensions); i++) {
        if (strstr(name, other_extensions[i])) {
            return true;
        }
    }
    return false;
}

static spvb_string_array choose_extensions(spvb_arena *arena, const spvb_device *device,
                                           VkPhysicalDeviceFeatures2 *features)
{
    spvb_string_array names = {0};
    uint32_t count = 0;

    device->vk.EnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL);
    VkExtensionProperties *all = SPVB_NEW(arena, VkExtensionProperties, count + 1);
    device->vk.EnumerateDeviceExtensionProperties(device->physical, NULL, &count, all);
    for (uint32_t i = 0; i < count; i++) {
        if (take_extension(arena, device, all[i].extensionName, features)) {
            SPVB_PUSH(arena, &names, all[i].extensionName);
        }
    }
    return names;
}

static bool create_device(spvb_arena *arena, spvb_device *device)
{
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    spvb_string_array extensions = choose_extensions(arena, device, &features);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = device->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extensions.count,
                               .ppEnabledExtensionNames = extensions.items};

    for (size_t i = 0; !feature_sets[i].extension; i++) {
        chain(arena, device, &feature_sets[i], &features);
    }
    device->vk.GetPhysicalDeviceFeatures2(device->physical, &features);
    if (device->vk.CreateDevice(device->physical, &info, NULL, &device->handle) != VK_SUCCESS) {
        return false;
    }
    device->vk.GetDeviceQueue(device->handle, device->queue_family, 0, &device->queue);
    return true;
}

/* Lavapipe may keep its memory in a nameless file in XDG_RUNTIME_DIR, which containers leave unset.
 * Mesa 26 then makes a folder for it, and crashes if another process makes that at the same time.
 */
static void name_runtime_folder(void)
{
#ifndef _WIN32
    setenv("XDG_RUNTIME_DIR", "/tmp", false);
#endif
}

const char *spvb_device_open(spvb_arena *arena, spvb_device **device)
{
    name_runtime_folder();
    spvb_device *made = calloc(1, sizeof *made);
    const char *problem = made ? load(arena, made) : "memory ran out";

    if (!problem && !find_physical_device(arena, made)) {
        problem = "the loader finds none";
    }
    if (!problem && !create_device(arena, made)) {
        problem = "the driver cannot open its device";
    }
    if (problem) {
        spvb_device_close(made);
    }
    *device = problem ? NULL : made;
    return problem;
}

void spvb_device_close(spvb_device *device)
{
    if (device && device->handle) {
        device->vk.DestroyDevice(device->handle, NULL);
    }
    if (device && device->instance) {
        device->vk.DestroyInstance(device->instance, NULL);
    }
    free(device);
}
