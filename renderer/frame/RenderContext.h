#pragma once

#include "renderer/frame/Pass.h"
#include "renderer/rays/RayScene.h"
#include "renderer/scene/SceneState.h"

#include <typeindex>

namespace shadowlab {

/// The results of a technique's CPU work that outlive a frame. They change how long planning takes, not its result.
struct TechniqueCache {
    virtual ~TechniqueCache() = default;
    virtual void endFrame() {}
};

struct Caches {
    std::shared_ptr<RayTracer> rays = std::make_shared<RayTracer>();
    /// If set, a technique may spread its samples over several frames of one state.
    bool isProgressive = false;
    std::map<std::type_index, std::unique_ptr<TechniqueCache>> byType;

    template <std::derived_from<TechniqueCache> T>
    T& get()
    {
        std::unique_ptr<TechniqueCache>& cache = byType[typeid(T)];
        if (!cache)
            cache = std::make_unique<T>();
        return static_cast<T&>(*cache);
    }

    void endFrame()
    {
        for (const auto& [type, cache] : byType)
            cache->endFrame();
    }
};

/// What a technique draws, and into which images. The state must outlive it.
struct RenderContext {
    /// `prefix` starts the names of its images. With `withMask`, passes also write the first light's visibility.
    RenderContext(const SceneState& sceneState, Caches& sharedCaches, const QString& prefix, glm::ivec2 imageSize,
                  bool withMask = false);

    template <class T>
    T operator[](const Setting<T>& setting) const
    {
        return state.settings[setting];
    }

    TextureDesc makeImage(const QString& role, Format format) const { return {name + '/' + role, size, format}; }
    TextureDesc colorImage() const { return makeImage("image", Format::Rgba8); }
    TextureDesc mask() const { return makeImage("mask", Format::Rgba8); }
    TextureDesc depthAndStencil() const { return makeImage("depth and stencil", Format::Depth24Stencil8); }
    /// For what is drawn over the image and is no part of its lighting.
    RenderTarget overlayTarget() const { return {{colorImage()}, depthAndStencil()}; }

    const SceneState& state;
    const Scene& scene;
    Caches& caches;
    QString name;
    glm::ivec2 size;
    ViewProjection camera;
    RenderTarget target;
    Bounds bounds;
    std::vector<DrawCall> surfaces;
};

} // namespace shadowlab
