/* Opens lavapipe, and runs commands on it. */
#include "harness/gpu_job.h"

#include <stdlib.h>
#include <string.h>

static const uint64_t longest_run_in_nanoseconds = UINT64_C(120000000000);

#define CORE(version)                                                                              \
    {                                                                                              \
        NULL, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_##version##_FEATURES,                     \
            sizeof(VkPhysicalDeviceVulkan1##version##Features)                                     \
    }
#define EXTENSION(vendor, name, type)                                                              \
    {                                                                                              \
        VK_##vendor##_##name##_EXTENSION_NAME,                                                     \
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES_##vendor,                          \
            sizeof(VkPhysicalDevice##type##Features##vendor)                                       \
    }

/* The structs that hold features which shaders can use. */
static const struct feature_set {
    const char *extension;
    VkStructureType type;
    size_t size;
} feature_sets[] = {
    CORE(1),
    CORE(2),
    CORE(3),
    CORE(4),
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

/* Extensions that work only with a window. */
static const char *const window_words[] = {"swapchain", "present", "display", "hdr_metadata"};

typedef SPVB_ARRAY(const char *) name_array;

/* LeakSanitizer asks for this. The driver keeps some memory for good. */
__attribute__((visibility("default"))) const char *
__lsan_default_suppressions(void); /* NOLINT(readability-identifier-naming) */

const char *__lsan_default_suppressions(void)
{
    return "leak:libvulkan_lvp.so\nleak:libLLVM\n";
}

/* GCC 12's sanitizer can misjudge the bounds of the driver's thread-local storage, and then crashes
 * when it looks for leaks there. That storage comes from malloc, so it is searched all the same. */
__attribute__((visibility("default"))) const char *
__asan_default_options(void); /* NOLINT(readability-identifier-naming) */

const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}

void gpu_check(VkResult result, const char *call)
{
    if (result != VK_SUCCESS) {
        fail_test("lavapipe: %s returned VkResult %d", call, result);
    }
}

static VkInstance create_instance(void)
{
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_4};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;

    /* Results must not depend on the machine's drivers, layers, processor or earlier runs. */
    setenv("VK_DRIVER_FILES", SPVB_LAVAPIPE_MANIFEST, true);
    setenv("VK_LOADER_LAYERS_DISABLE", "~implicit~", true);
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", true);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS) {
        fail_test("cannot load lavapipe through %s", SPVB_LAVAPIPE_MANIFEST);
    }
    return instance;
}

static VkPhysicalDevice find_physical_device(VkInstance instance)
{
    VkPhysicalDeviceSubgroupProperties subgroup = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroup};
    VkPhysicalDevice physical;
    uint32_t count = 1;

    GPU_CHECK(vkEnumeratePhysicalDevices(instance, &count, &physical));
    assert_int_equal(count, 1);
    vkGetPhysicalDeviceProperties2(physical, &properties);
    assert_int_equal(subgroup.subgroupSize, GPU_SUBGROUP_SIZE);
    return physical;
}

static bool needs_window(const char *extension)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(window_words); i++) {
        if (strstr(extension, window_words[i])) {
            return true;
        }
    }
    return false;
}

static name_array list_extensions(VkPhysicalDevice physical)
{
    name_array names = {0};
    uint32_t count;

    GPU_CHECK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL));
    VkExtensionProperties *extensions = SPVB_NEW(test_arena(), VkExtensionProperties, count);
    GPU_CHECK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions));
    for (uint32_t i = 0; i < count; i++) {
        if (!needs_window(extensions[i].extensionName)) {
            SPVB_PUSH(test_arena(), &names, extensions[i].extensionName);
        }
    }
    return names;
}

static bool has_name(name_array names, const char *name)
{
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static VkPhysicalDeviceFeatures2 query_features(VkPhysicalDevice physical, name_array extensions)
{
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};

    for (size_t i = 0; i < SPVB_COUNT_OF(feature_sets); i++) {
        const struct feature_set *set = &feature_sets[i];

        if (!set->extension || has_name(extensions, set->extension)) {
            VkBaseOutStructure *link = spvb_arena_allocate_zeroed(test_arena(), 1, set->size);

            *link = (VkBaseOutStructure){set->type, features.pNext};
            features.pNext = link;
        }
    }
    vkGetPhysicalDeviceFeatures2(physical, &features);
    return features;
}

static VkDevice create_device(VkPhysicalDevice physical)
{
    name_array extensions = list_extensions(physical);
    VkPhysicalDeviceFeatures2 features = query_features(physical, extensions);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = extensions.count,
                               .ppEnabledExtensionNames = extensions.items};
    VkDevice device;

    GPU_CHECK(vkCreateDevice(physical, &info, NULL, &device));
    return device;
}

static void create_command_objects(gpu_device *device)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};

    vkGetDeviceQueue(device->handle, 0, 0, &device->queue);
    GPU_CHECK(vkCreateCommandPool(device->handle, &pool, NULL, &device->command_pool));
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = device->command_pool,
                                          .commandBufferCount = 1};
    GPU_CHECK(vkAllocateCommandBuffers(device->handle, &buffer, &device->commands));
    GPU_CHECK(vkCreateFence(device->handle, &fence, NULL, &device->fence));
}

const gpu_device *gpu_open(void)
{
    static gpu_device device;

    if (!device.fence) {
        device.instance = create_instance();
        device.physical = find_physical_device(device.instance);
        device.handle = create_device(device.physical);
        create_command_objects(&device);
    }
    return &device;
}

VkCommandBuffer gpu_begin_commands(void)
{
    const gpu_device *device = gpu_open();
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};

    GPU_CHECK(vkBeginCommandBuffer(device->commands, &info));
    return device->commands;
}

void gpu_submit_commands(void)
{
    const gpu_device *device = gpu_open();
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &device->commands};

    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    GPU_CHECK(vkEndCommandBuffer(device->commands));
    GPU_CHECK(vkQueueSubmit(device->queue, 1, &submit, device->fence));
    GPU_CHECK(vkWaitForFences(device->handle, 1, &device->fence, true, longest_run_in_nanoseconds));
    GPU_CHECK(vkResetFences(device->handle, 1, &device->fence));
    GPU_CHECK(vkResetCommandPool(device->handle, device->command_pool, 0));
}
