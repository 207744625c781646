package io.github.pixcl.test

import android.graphics.Bitmap
import io.github.pixcl.Cancellation
import io.github.pixcl.Device
import io.github.pixcl.Filter
import io.github.pixcl.Frame
import io.github.pixcl.Layout
import io.github.pixcl.Pipeline
import io.github.pixcl.Toolkit
import org.junit.Assert.assertArrayEquals
import org.junit.Assert.assertEquals
import org.junit.Assert.assertThrows
import org.junit.Test
import java.util.concurrent.CompletableFuture
import kotlin.coroutines.cancellation.CancellationException
import kotlin.reflect.typeOf

class KotlinTest {
    private val edges = arrayOf(Filter("invert"), Filter("blur").with("sigma", 2), Filter("sobel"))

    @Test
    fun filtersGiveGosBytesOnSeveralThreads() {
        val cases = SameAsGoTest.cases().filter { "sobel" in it.recipe }
        assertEquals(22, cases.size)
        Pipeline.of(Device.cpu(), *edges).use { pipeline ->
            cases
                .map { case ->
                    CompletableFuture.runAsync({
                        val result = ByteArray(case.result.size)
                        pipeline.run(
                            Frame.of(case.source, case.from, 45, 37).withYuv(case.yuv),
                            Frame.of(result, case.to, 45, 37).withYuv(case.yuv),
                        )
                        assertArrayEquals(case.result, result)
                    }, { Thread(it).start() })
                }.forEach { it.join() }
        }
    }

    @Test
    fun aBuilderABitmapAndCancelling() {
        val photo = Pictures.bitmap(Pictures.opaque(1))
        val builder = Pipeline.Builder(Device.auto(Pictures.APP)).add(Toolkit.resize(20, 10), Toolkit.blur(5))
        builder.build().use { pipeline ->
            val result: Bitmap = pipeline.run(photo)
            assertEquals(20, result.width)
            val cancellation = Cancellation().apply { cancel() }
            assertThrows(CancellationException::class.java) { pipeline.run(Frame.of(photo), Frame.of(result), cancellation) }
        }
    }

    private inline fun <reified T> typeName(
        @Suppress("unused") value: T,
    ) = typeOf<T>().toString().substringBefore(' ')

    // Without the annotations, each name would end in !.
    @Test
    fun kotlinKnowsWhatMayBeNull() {
        val frame = Frame.of(ByteArray(1), Layout.GRAY, 1, 1)
        val report = Pipeline.of(Device.cpu()).use { it.run(frame, frame) }
        assertEquals("java.lang.String", typeName(report.device))
        assertEquals("java.lang.String?", typeName(report.fallback))
    }
}
