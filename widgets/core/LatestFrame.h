#pragma once

#include "renderer/gl/ShaderSource.h"
#include "renderer/views/Renderer.h"

#include <QObject>

namespace shadowlab {

/// The frame that the views and panels show. It can lag behind the document's state.
class LatestFrame : public QObject {
    Q_OBJECT

public:
    /// Null until the first frame is rendered.
    const std::shared_ptr<const Frame>& get() const { return m_frame; }

    void set(std::shared_ptr<const Frame> frame)
    {
        m_frame = std::move(frame);
        emit changed();
    }

signals:
    void changed();
    /// The frame was not updated, because the driver rejected the user's shaders.
    void shaderRejected(const shadowlab::ShaderError& error);

private:
    std::shared_ptr<const Frame> m_frame;
};

} // namespace shadowlab
